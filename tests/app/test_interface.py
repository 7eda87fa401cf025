"""The public signatures and flags are promises. Add lines to `interface.txt`; never change or remove one."""

from pathlib import Path

from tests.docs.generated import call, commands, python_interface


def interface():
    calls = [call(name, each) for section in python_interface().values() for name, each in section.items()]
    flags = [
        f"lwf-lab {name} {flag}".strip() for name, (_, flags) in commands().items() for flag in ["", *flags]
    ]
    return sorted([*calls, *flags])


def test_the_public_interface_is_as_pinned():
    assert interface() == Path(__file__).with_name("interface.txt").read_text(encoding="utf-8").splitlines()
