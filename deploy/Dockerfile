# From the repository's root: docker build -f deploy/Dockerfile -t koloda .
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/koloda && /opt/koloda/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/koloda /opt/koloda
RUN useradd --uid 10001 koloda && install -d -o koloda -m 700 /data
USER 10001
# The compiled games are kept with the database, since they suit one kind of processor.
ENV PATH=/opt/koloda/bin:$PATH \
    KOLODA_HOST=0.0.0.0 KOLODA_PORT=8036 KOLODA_DB=/data/koloda.db KOLODA_CACHE_DIR=/data/cache
VOLUME /data
EXPOSE 8036
HEALTHCHECK --start-period=30s --timeout=10s \
    CMD ["python", "-c", "import os, urllib.request as u; u.urlopen(f'http://127.0.0.1:{os.environ[\"KOLODA_PORT\"]}/health')"]
ENTRYPOINT ["koloda"]
CMD ["serve"]
