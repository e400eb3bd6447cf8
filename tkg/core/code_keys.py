"""Keys for code: a module's source, all that it imports, and the libraries' versions."""

import hashlib
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.metadata import packages_distributions
from importlib.util import find_spec
from pathlib import Path
from uuid import uuid4

_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +import +(\([^)]*\)|.*)|import +([\w., ]+))", re.M)
# These move or show values, and compute none, so a new release of one changes no result.
_PLUMBING = {
    *("filelock", "httpx", "huggingface_hub", "jinja2", "loky", "platformdirs", "pooch"),
    *("pydantic", "rich", "safetensors", "typer", "yaml"),
}
_DISTRIBUTIONS = {"faiss": ["faiss_cpu", "faiss_gpu"], "dateutil": ["python_dateutil"]}
_LARGE = 10**7  # bytes; a larger file is known by its size and time, and is not read
_OURS = __name__.partition(".")[0]


@cache
def code_digest(*modules: str) -> str:
    """Changes with anything that these modules can run, and with nothing else. Imports none."""
    return _digest(*modules)


def plugin_digest(*modules: str) -> str:
    """Likewise, for code that its author may edit and reload while this process lives.

    After an edit nothing says which version is loaded, so no key is ever used twice.
    """
    return key if (key := code_digest(*modules)) == _digest(*modules) else uuid4().hex


def _digest(*modules: str) -> str:
    own = {_OURS, *(module.partition(".")[0] for module in modules)}
    parts: dict[str, object] = {}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if name in parts or (top not in own and top in {*sys.stdlib_module_names, *_PLUMBING}):
            continue
        if top not in own and (versions := _versions(top)):
            parts[top] = versions
        elif source := _source(name):
            files = (path for path in (source, *_data_of(source, top)) if path.suffix != ".log")
            parts[name] = [_content(path, *_state(path)) for path in files]
            waiting += _imports(name, source)
    return hashlib.sha256(repr(sorted(parts.items())).encode()).hexdigest()[:20]


def _versions(top: str) -> list[str]:
    """Of an installed library. One that is edited in place has none, and goes by its source."""
    spec = _spec(top)
    if not spec or not {"site-packages", "dist-packages"} & set(Path(spec.origin or "").parts):
        return []
    names = _DISTRIBUTIONS.get(top) or ([top] if top.lower() in _installed() else _owners(top))
    plain = (re.sub(r"[-.]", "_", name.lower()) for name in names)
    return [f"{name} {_installed()[name]}" for name in plain if name in _installed()]


@cache
def _installed() -> dict[str, str]:
    # From the folders' names, since reading every library's metadata takes half a second.
    folders = (info for folder in reversed(sys.path) for info in Path(folder).glob("*.dist-info"))
    return dict(info.stem.lower().partition("-")[::2] for info in folders)


@cache
def _owners(top: str) -> list[str]:
    return packages_distributions().get(top, [])


@cache
def _spec(top: str) -> ModuleSpec | None:
    try:
        return find_spec(top)
    except ValueError:  # a script or a notebook, which is running without a spec
        file = getattr(sys.modules.get(top), "__file__", None)
        return ModuleSpec(top, None, origin=file) if file else None


def _source(name: str) -> Path | None:
    top, *inner = name.split(".")
    if not (spec := _spec(top)):
        return None
    if not spec.submodule_search_locations:
        return Path(spec.origin) if spec.origin and not inner else None
    stems = (Path(folder, *inner) for folder in spec.submodule_search_locations)
    files = (file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py")))
    return next(filter(Path.is_file, files), None)


def _data_of(source: Path, top: str) -> list[Path]:
    """The other files that a module may read, such as prompts."""
    spec = _spec(top)
    if top == _OURS:
        files = [*source.parent.glob("*.*"), *source.parent.glob("data/*")]
        return sorted(path for path in files if path.suffix != ".py")
    if spec and spec.submodule_search_locations:  # which may also import by other means
        files = [p for folder in spec.submodule_search_locations for p in Path(folder).rglob("*")]
        return sorted(path for path in files if path.is_file() and "__pycache__" not in path.parts)
    named = re.findall(r"""["']([\w./-]{1,200}\.\w+)["']""", source.read_text("utf-8", "replace"))
    return sorted(filter(Path.is_file, {source.parent / name for name in named}))


@cache
def _imports(name: str, source: Path) -> list[str]:
    package = name if source.stem == "__init__" else name.rpartition(".")[0]
    matches = _IMPORT.findall(source.read_text("utf-8", "replace"))
    return [module for match in matches for module in _modules_of(package, *match) if module]


def _modules_of(package: str, origin: str, names: str, plain: str) -> Iterator[str]:
    yield from (part.split()[0] for part in plain.split(",") if part.strip())
    if dots := len(origin) - len(origin.lstrip(".")):
        origin = f"{package.rsplit('.', dots - 1)[0]}.{origin[dots:]}".strip(".")
    if origin:
        # Our packages' own files hold only settings of the process, and the version.
        yield origin * (origin != _OURS)
        yield from (f"{origin}.{name}" for name in re.findall(r"\b[a-z_]\w*", names))


def _state(path: Path) -> tuple[int, int]:
    return (state := path.stat()).st_size, state.st_mtime_ns


@cache
def _content(path: Path, size: int, changed: int) -> object:
    return (size, changed) if size > _LARGE else hashlib.sha256(path.read_bytes()).hexdigest()
