# From the project's root: docker build --file deploy/Dockerfile --tag veillee .
FROM python:3.11-slim
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 VEILLEE_DATA_DIR=/data VEILLEE_IN_CONTAINER=1

COPY requirements.txt /tmp/
RUN pip install --requirement /tmp/requirements.txt
RUN --mount=target=/source pip install --no-deps /source

RUN useradd --system veillee && install --directory --owner=veillee --mode=700 /data
USER veillee
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["veillee"]
CMD ["serve", "--host", "0.0.0.0"]
