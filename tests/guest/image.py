"""Builds and boots a Debian guest with this checkout installed in it."""

import shutil
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PYTHON = "/opt/logwatch/bin/python"
_PACKAGES = (
    "systemd,systemd-sysv,udev,dbus,dbus-user-session,libpam-systemd,polkitd,sudo,kmod,openssl,"
    "python3,python3-venv,linux-image-cloud-amd64"
)
# The first would share the console, and the others only cost time.
_MASKED = ("serial-getty@ttyS0", "getty-static", "apt-daily.timer", "apt-daily-upgrade.timer")


def build(folder):
    root = folder / "root"
    if not (done := folder / "base.done").exists():
        shutil.rmtree(root, ignore_errors=True)
        _install_debian(root)
        done.touch()
    _install_logwatch(root, folder / "dist")
    _install_tests(root)
    (folder / "disk.img").unlink(missing_ok=True)
    _run("mkfs.ext4", "-q", "-d", root, folder / "disk.img", "3G")


def boot(folder):
    """Returns the console's text once the guest is off. Emulation needs no /dev/kvm."""
    kernels, console = folder / "root/boot", folder / "console.log"
    _run(
        "qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-m", "1536", "-nic", "none",
        "-display", "none", "-monitor", "none", "-serial", f"file:{console}",
        "-kernel", next(kernels.glob("vmlinuz-*")), "-initrd", next(kernels.glob("initrd.img-*")),
        "-append", "root=/dev/vda rw console=ttyS0 quiet systemd.show_status=no mitigations=off",
        "-drive", f"file={folder}/disk.img,format=raw,if=virtio,cache=unsafe",
    )  # fmt: skip
    (folder / "disk.img").unlink()
    return console.read_text(errors="replace")


def _install_debian(root):
    root.mkdir(parents=True)
    options = ("--variant=minbase", f"--include={_PACKAGES}")
    _run("debootstrap", *options, "bookworm", root, *_mirror_of_host())
    _run("chroot", root, "apt-get", "clean")
    for user in ("alice", "bob", "carol"):
        _run("chroot", root, "useradd", "--create-home", "--shell", "/bin/bash", user)
    _run(
        "chroot", root, "openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-days", "3650",
        "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost",
        "-keyout", "/opt/hook.key", "-out", "/opt/hook.pem",
    )  # fmt: skip
    (root / "etc/hostname").write_text("guest\n")
    (root / "etc/hosts").write_text("127.0.0.1 localhost guest\n")
    (root / "etc/fstab").write_text("/dev/vda / ext4 defaults 0 0\n")
    (root / "etc/sudoers.d/bob").write_text("bob ALL=(ALL) NOPASSWD:SETENV: ALL\n")


def _mirror_of_host():
    """With none, debootstrap takes Debian's own."""
    listing = _run("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE) $(ORIGIN)")
    rows = map(str.split, listing.splitlines())
    return [row[0] for row in rows if row[1:] == ["bookworm", "Debian"]][:1]


def _install_logwatch(root, dist):
    shutil.rmtree(dist, ignore_errors=True)
    _run("uv", "build", CHECKOUT, "--out-dir", dist)
    _run("chroot", root, "python3", "-m", "venv", "--clear", "--without-pip", "/opt/logwatch")
    site = root / "opt/logwatch/lib/python3.11/site-packages"
    _run(
        "uv", "pip", "install", "--target", site, "--link-mode", "copy",
        "--python-version", "3.11", "--python-platform", "x86_64-manylinux_2_36",
        "--constraints", CHECKOUT / "requirements-dev.txt", *dist.glob("*.whl"), "pytest",
    )  # fmt: skip
    # The guest's users cannot write bytecode there, and emulation makes compiling slow.
    _run(
        "chroot", root, PYTHON, "-m", "compileall", "-q", "-x", "/(pandas|numpy)/", "/opt/logwatch"
    )
    for name in ("logwatch", "openclaw-logwatch"):
        _, _, script = (site / "bin" / name).read_text().partition("\n")
        (command := root / "usr/local/bin" / name).write_text(f"#!{PYTHON}\n{script}")
        command.chmod(0o755)


def _install_tests(root):
    shutil.rmtree(root / "opt/tests", ignore_errors=True)
    shutil.copytree(CHECKOUT / "tests", root / "opt/tests")
    _run("chroot", root, "env", "--chdir=/opt", PYTHON, "-m", "tests.guest.history", "carol")
    for unit in CHECKOUT.glob("tests/guest/*.service"):
        shutil.copy(unit, root / "etc/systemd/system")
        _run("chroot", root, "systemctl", "enable", unit.name)
    _run("chroot", root, "systemctl", "mask", *_MASKED)


def _run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=3600)
    assert done.returncode == 0, f"{command[0]}: {done.stdout[-2000:]}{done.stderr[-2000:]}"
    return done.stdout
