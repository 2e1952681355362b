"""ZeroMQ CURVE keys: the wire is encrypted, and a server admits only the benches it lists."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated

import msgspec
import tomlkit
import zmq
from zmq.auth.thread import ThreadAuthenticator

from rig.errors import Refused
from rig.files import Config, parse, read_toml, refuse_odd_name, write_atomically

SERVER_FILE = "server.toml"

type _Key = Annotated[str, msgspec.Meta(pattern=r"^[-0-9a-zA-Z.:+=^!/*?&<>()\[\]{}@%$#]{40}\Z")]


class ServerKeys(Config, frozen=True):
    public: _Key
    secret: _Key
    benches: dict[str, _Key] = {}

    def callback(self, domain: str, key: bytes) -> bool:
        """Whether a bench with this key is admitted. pyzmq calls it by this name."""
        return key.decode() in self.benches.values()


class BenchKey(Config, frozen=True):
    server: _Key
    public: _Key
    secret: _Key


def host_of(address: str) -> str:
    """The host of a TCP address. Any other kind of address is refused."""
    if not (match := re.fullmatch(r"tcp://([\w.*-]+|\[[\da-fA-F:]+\]):(\d{1,5}|\*)", address)):
        raise Refused(f"`{address}` is not an address.", "Write it as tcp://HOST:PORT.")
    return match[1].strip("[]")


def split_name(url: str) -> tuple[str, str | None]:
    """The address in tcp://HOST:PORT/NAME, and the policy's name if there is one."""
    scheme, slashes, rest = url.partition("://")
    host, _, name = rest.rstrip("/").partition("/")
    return scheme + slashes + host, name or None


def is_loopback(address: str) -> bool:
    """Whether a TCP address can be reached only from this machine."""
    host = host_of(address)
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def admit(folder: Path, bench: str) -> Path:
    """Make a bench's key file, and the server's if there is none. Returns the bench's."""
    refuse_odd_name(bench)
    server_path, bench_path = folder / SERVER_FILE, folder / f"{bench}.key"
    if server_path.exists():
        server = parse(read_toml(server_path), ServerKeys, server_path)
    else:
        server = ServerKeys(*_key_pair())
    if bench in server.benches or bench_path.exists():
        raise Refused(f"There is a key named {bench} in {folder} already.", "Give another name.")
    key = BenchKey(server.public, *_key_pair())
    _write_private(bench_path, key)
    benches = server.benches | {bench: key.public}
    _write_private(server_path, ServerKeys(server.public, server.secret, benches))
    return bench_path


def guard(socket: "zmq.Socket[bytes]", path: Path) -> ThreadAuthenticator:
    """Make a socket admit only the listed benches. Call it before binding, and stop its thread."""
    keys = parse(read_toml(path), ServerKeys, path)
    authenticator = ThreadAuthenticator(socket.context)
    authenticator.start()
    authenticator.configure_curve_callback(credentials_provider=keys)
    socket.curve_secretkey, socket.curve_server = keys.secret.encode(), True
    return authenticator


def credentials(path: Path) -> dict[int, bytes]:
    """The options of a bench's socket."""
    key = parse(read_toml(path), BenchKey, path)
    return {
        zmq.CURVE_SERVERKEY: key.server.encode(),
        zmq.CURVE_PUBLICKEY: key.public.encode(),
        zmq.CURVE_SECRETKEY: key.secret.encode(),
    }


def _key_pair() -> tuple[str, str]:
    public, secret = zmq.curve_keypair()
    return public.decode(), secret.decode()


def _write_private(path: Path, keys: Config) -> None:
    write_atomically(path, tomlkit.dumps(msgspec.to_builtins(keys)).encode(), mode=0o600)
