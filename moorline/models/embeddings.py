"""The embedding model for `ask --semantic`. It runs on this machine, with ONNX Runtime."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING

from moorline.core.chat import ModelError
from moorline.core.config import Config
from moorline.core.errors import MoorlineError
from moorline.repo.cache import Cache, to_key
from moorline.repo.files import inside
from moorline.repo.snapshot import blob_id
from moorline.search.passages.meaning import Embedder
from moorline.store.project import Project
from moorline.text.strings import shorten

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_OWN_MODEL = "MOORLINE_SEMANTIC_MODEL"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_TOKENIZER, _POOLING = "tokenizer.json", "1_Pooling/config.json"
_MOST_TOKENS = 256
_LAST_LATIN = "\u024f"
_MULTILINGUAL = 0.2
"""The share of a vocabulary that is not ASCII. An English one has a few letters of each script."""


@contextmanager
def open_embedder(project: Project, config: Config, may_download: bool) -> Iterator[Embedder]:
    """The model that the user or the project chose. `ModelError` says why there is none."""
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        from moorline.core.installation import install_command

        raise ModelError(f"it needs the `semantic` extra. Run: {install_command('semantic')}")
    folder = _folder(project, config, may_download)
    model = _Model(folder)
    home = os.path.join(project.git.git_dir, "moorline", "vectors") if project.git else None
    with closing(Cache(home, model.identity)) as vectors:
        yield Embedder(model.embed, vectors, model.can_read)


def _folder(project: Project, config: Config, may_download: bool) -> str:
    own = os.environ.get(_OWN_MODEL, "").strip()
    name = own or config.section("ask").get("model", DEFAULT_MODEL)
    try:
        folder = os.path.abspath(os.path.expanduser(own)) if own else inside(project.root, name)
    except MoorlineError:
        raise ModelError(f"{name} is outside the repository; set {_OWN_MODEL} instead") from None
    if os.path.isdir(folder):
        return folder
    if name.count("/") != 1 or name.startswith(("/", ".", "~")):
        raise ModelError(f"the model {name} is neither a folder nor a hub name such as OWNER/MODEL")
    # Importing the hub's client takes longer than answering, so its reply is remembered.
    folder = project.cache.get("model:" + name)
    if not (folder and _is_complete(folder)):
        folder = _from_hub(name, may_download)
        project.cache.put("model:" + name, folder)
    return str(folder)


def _from_hub(name: str, may_download: bool) -> str:
    import huggingface_hub as hub

    try:
        kept = hub.try_to_load_from_cache(name, _TOKENIZER)
        if isinstance(kept, str) and _is_complete(os.path.dirname(kept)):
            return os.path.dirname(kept)
        if may_download:
            offered = hub.list_repo_files(name)
            weights = [file for file in _WEIGHTS if file in offered][:1]
            return str(hub.snapshot_download(name, allow_patterns=[*weights, _TOKENIZER, _POOLING]))
    except Exception as error:  # The client raises its own errors, and its HTTP library's.
        raise ModelError(f"{name} could not be downloaded: {shorten(str(error))}") from None
    raise ModelError(f"{name} is not on this machine. Ask once with --semantic to download it")


def _weights_in(folder: str) -> str:
    return next(filter(os.path.isfile, (os.path.join(folder, file) for file in _WEIGHTS)), "")


def _is_complete(folder: str) -> bool:
    return bool(_weights_in(folder)) and os.path.isfile(os.path.join(folder, _TOKENIZER))


class _Model:
    """A sentence encoder in the layout that Sentence Transformers and Transformers.js export."""

    def __init__(self, folder: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        if not _is_complete(folder):
            raise ModelError(f"the model in {folder} needs a {_TOKENIZER} and an onnx/model.onnx")
        weights = os.path.realpath(_weights_in(folder))
        status = os.stat(weights)
        self.identity = blob_id(to_key(f"{weights} {status.st_size} {status.st_mtime_ns}"))[:16]
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        threads = os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        # Otherwise its threads go on spinning after the question, while the passages are ranked.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.disable_telemetry_events()
        try:
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(os.path.join(folder, _TOKENIZER))
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._takes_first_token = _takes_first_token(folder)
        except Exception as error:  # Both libraries raise plain exceptions.
            raise ModelError(f"the model in {folder} is damaged: {shorten(str(error))}") from None

    def can_read(self, text: str) -> bool:
        """Whether a text is mostly in Latin letters, or the model knows other scripts too."""
        letters = "".join(filter(str.isalpha, text))
        others = "".join(letter for letter in letters if letter > _LAST_LATIN)
        # Bytes are counted, so that a Chinese character weighs as much as a syllable.
        return 3 * len(others.encode()) <= len(letters.encode()) or self._is_multilingual

    @cached_property
    def _is_multilingual(self) -> bool:
        vocabulary = self._tokenizer.get_vocab()
        return sum(not token.isascii() for token in vocabulary) > _MULTILINGUAL * len(vocabulary)

    def embed(self, text: str) -> NDArray[numpy.float32]:
        """One text at a time: in a batch, a quantised model's result depends on the others."""
        import numpy

        tokens = self._tokenizer.encode(text.encode(errors="replace").decode())
        known = {
            "input_ids": tokens.ids,
            "attention_mask": tokens.attention_mask,
            "token_type_ids": tokens.type_ids,
        }
        try:
            names = (wanted.name for wanted in self._session.get_inputs())
            inputs = {name: numpy.array([known[name]], numpy.int64) for name in names}
            states = numpy.atleast_2d(self._session.run(None, inputs)[0][0])
        except Exception as error:
            raise ModelError(f"the model cannot embed a text: {shorten(repr(error))}") from None
        vector = states[0] if self._takes_first_token else states.mean(axis=0)
        return numpy.asarray(vector / (numpy.linalg.norm(vector) or 1), numpy.float32)


def _takes_first_token(folder: str) -> bool:
    """Whether the model was trained to sum a text up in its first token, and not in their mean."""
    if not os.path.isfile(path := os.path.join(folder, _POOLING)):
        return False
    with open(path, "rb") as file:
        return bool(json.load(file).get("pooling_mode_cls_token"))
