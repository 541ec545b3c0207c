FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN uv venv /opt/misfortune \
    && uv pip install --python /opt/misfortune --compile-bytecode \
        --constraints constraints.txt ".[pictures,postgres]"

FROM python:3.12-slim
# `misfortune backup` and `restore` need these for PostgreSQL.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --system --uid 10001 misfortune && install -d -o misfortune /data
COPY --from=build /opt/misfortune /opt/misfortune
ENV PATH=/opt/misfortune/bin:$PATH MISFORTUNE_HEALTH_FILE=/tmp/healthy
USER misfortune
# The database is misfortune.db in the working directory.
WORKDIR /data
VOLUME /data
# The bot touches the file every few seconds, while Discord and the database both answer.
HEALTHCHECK --start-period=2m CMD find "$MISFORTUNE_HEALTH_FILE" -mmin -1 | grep -q .
ENTRYPOINT ["misfortune"]
CMD ["bot"]
