# One image for the workers, the workbench and the command line. See docs/deployment.md.
FROM python:3.12-slim

RUN pip install --no-cache-dir "uv>=0.8,<1"
COPY pyproject.toml README.md /src/
COPY cypher /src/cypher
COPY services /src/services
COPY workers /src/workers
# uv reads the pinned versions from the pyproject.toml in its working directory.
RUN uv --directory /src pip install --system --no-cache --compile-bytecode . \
    && useradd --create-home backstory

USER backstory
WORKDIR /home/backstory
ENV PYTHONUNBUFFERED=1
# Fetched once here, and not by every new container.
RUN python -c "from backstory.runtime.language_data import install; from backstory.settings import Settings; install(Settings())"

ENTRYPOINT ["backstory"]
CMD ["worker"]
