"""One OpenAI-compatible server: time limits, retries and its dialect."""

import os
import random
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from backstory.addresses import is_this_machine
from backstory.errors import InputError, ModelRejectedError, ModelUnavailableError
from backstory.llm.asking import THINKING_TOKENS
from backstory.llm.completion import Completion
from backstory.llm.context_size import find_context_tokens
from backstory.llm.dialect import Dialect
from backstory.llm.failures import (
    TOO_LONG,
    HiccupError,
    ModelUnreachableError,
    failure_of,
    message_in,
    reply_in,
)
from backstory.llm.question import Reply, Request

FIRST_WAIT = 0.5  # seconds; it doubles with each try
TRIES = 6
TRIES_WHEN_UNKNOWN = 3  # an address that has never answered is more likely mistyped than restarting
CONNECT_SECONDS = 10
KEPT_HEADERS = {"host", "content-length", "x-stainless-raw-response"}  # the SDK reads the last one back
OWN_HEADERS = {"accept": "application/json", "content-type": "application/json", "user-agent": "backstory"}


def key_for(address: str) -> str | None:
    """OPENAI_API_KEY goes to OpenAI and nowhere else."""
    return os.environ.get("OPENAI_API_KEY") if _is_openai(_parse(address)) else None


class ModelClient:
    def __init__(self, name: str, base_url: str, api_key: str | None, timeout: float, max_calls: int) -> None:
        url = _parse(base_url)
        self.name = name
        self.address = str(url.copy_with(userinfo=b"", query=None))  # fit to show
        self.max_calls = max_calls
        self._key = (api_key or "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError("The API key holds characters that no key has. Check BACKSTORY_API_KEY.")
        self._timeout = timeout
        self._kept_headers = KEPT_HEADERS | ({"authorization"} if url.userinfo else set())
        self._slots = threading.Semaphore(max_calls)
        self._dialect = Dialect(name)
        self._has_answered = False
        self._reasons = False
        self._model_listing: Any = None
        http = openai.DefaultHttpxClient(
            trust_env=not is_this_machine(url.host),  # a proxy must not see what is meant for this machine
            follow_redirects=False,
            event_hooks={"request": [] if _is_openai(url) else [self._own_headers_only]},
        )
        # The SDK's own retries would repeat a 429 that means "out of credit".
        client = openai.OpenAI(base_url=url, api_key=self._key or "none", max_retries=0, http_client=http)
        self._models = client.models.with_raw_response
        self._completions = client.chat.completions.with_streaming_response

    @property
    def thinking_room(self) -> int:
        """Tokens to add to a request's limit, once the model is known to reason before it answers."""
        return THINKING_TOKENS if self._reasons else 0

    def fetch_context_tokens(self, configured: int | None) -> int | None:
        """Returns the context size in the server's list of models, at most `configured`."""
        if self._model_listing is None:
            try:
                self._model_listing = self._models.list(timeout=CONNECT_SECONDS).http_response.json()
            except (openai.APIStatusError, ValueError):
                self._model_listing = {}
            except (openai.APIError, httpx2.RequestError):
                pass  # the first completion reports a server that can't be reached
        return find_context_tokens(self._model_listing, self.name, configured)

    def send(
        self,
        request: Request,
        on_text: Callable[[str], None] | None = None,
        stop: threading.Event | None = None,
    ) -> Reply:
        """`on_text` gets each new piece of the reply. Setting `stop` ends the retries."""
        stop = stop or threading.Event()
        with self._slots:
            deadline = time.monotonic() + self._timeout
            failures = 0
            while True:
                try:
                    if reply := self._try(request, on_text, deadline):
                        return reply
                except HiccupError as hiccup:
                    # A server that says when to come back is not failing.
                    failures += not hiccup.wait
                    wait = hiccup.wait or FIRST_WAIT * 2 ** (failures - 1) * random.uniform(0.8, 1.2)
                    known = hiccup.connected or self._has_answered
                    spent = failures >= (TRIES if known else TRIES_WHEN_UNKNOWN)
                    if spent or time.monotonic() + wait >= deadline or stop.wait(wait):
                        raise self._given_up(hiccup, known) from hiccup

    def _try(self, request: Request, on_text: Callable[[str], None] | None, deadline: float) -> Reply | None:
        """None when the server turned down a feature that the next try does without."""
        body = self._dialect.body(request, stream=on_text is not None)
        completion = Completion(self.address, on_text)
        started = time.monotonic()
        left = max(deadline - started, 0.001)
        try:
            with self._completions.create(
                model=self.name,
                messages=[],
                extra_body=body,  # as it is: the SDK's walk over typed arguments costs more than the call
                timeout=httpx2.Timeout(left, connect=min(left, CONNECT_SECONDS)),
            ) as response:
                streamed = "event-stream" in response.headers.get("content-type", "")
                completion.read(_until(deadline, response.iter_bytes()), streamed)
        except openai.APIStatusError as error:
            if reply := reply_in(error.status_code, error.body, request):
                return reply
            self._adapt_or_raise(body, error)
            return None
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            raise self._hiccup(error.__cause__ if isinstance(error, openai.APIError) else error) from error
        self._has_answered = True
        self._reasons |= completion.reasoned
        return completion.reply(request, time.monotonic() - started)

    def _adapt_or_raise(self, body: dict[str, Any], error: openai.APIStatusError) -> None:
        self._has_answered = True
        status, said = error.status_code, error.body
        # llama.cpp answers 500 to a schema that it can't make into a grammar.
        about_form = status in (400, 422, 501) or (status == 500 and "schema" in str(said))
        if about_form and not TOO_LONG.search(str(said)):
            named = said.get("param") if isinstance(said, dict) else None
            if self._dialect.adapt(body, [str(words) for words in (named, message_in(said), said)]):
                return
        failure = failure_of(status, said, error.response.headers, self.name, self.address)
        if self._key and self._key in str(failure) and isinstance(failure, ModelRejectedError):
            failure = ModelRejectedError(str(failure).replace(self._key, "[key]"))
        raise failure from None

    def _hiccup(self, cause: BaseException | None) -> HiccupError:
        if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            return HiccupError(f"can't be reached ({cause})", connected=False)
        if isinstance(cause, httpx2.TimeoutException):
            return HiccupError(f"gave no reply within {self._timeout:g} s (BACKSTORY_MODEL_TIMEOUT)")
        return HiccupError("dropped the connection")

    def _given_up(self, hiccup: HiccupError, known: bool) -> ModelUnavailableError:
        cause = f"The model server at {self.address} {hiccup}."
        if known:
            return ModelUnavailableError(f"{cause} Try again later.")
        return ModelUnreachableError(f"{cause} Start it, or check BACKSTORY_BASE_URL.")

    def _own_headers_only(self, request: httpx2.Request) -> None:
        """The SDK fills in headers from OPENAI_* variables, which are meant for OpenAI alone."""
        for name in set(request.headers) - self._kept_headers:
            del request.headers[name]
        request.headers.update(OWN_HEADERS)
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"


def _until(deadline: float, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A socket's time limit starts anew with every byte, and some servers send blanks while they wait."""
    for chunk in chunks:
        if time.monotonic() > deadline:
            raise httpx2.ReadTimeout("past the time limit")
        yield chunk


def _parse(address: str) -> httpx2.URL:
    try:
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return httpx2.URL(address.strip().rstrip("/").removesuffix("/chat/completions"))
    except (ValueError, httpx2.InvalidURL):
        pass
    raise InputError("BACKSTORY_BASE_URL is not a web address. Write it like http://localhost:11434/v1.")


def _is_openai(url: httpx2.URL) -> bool:
    return url.scheme == "https" and (url.host == "api.openai.com" or url.host.endswith(".api.openai.com"))
