# Build from the top of the clone: docker build --file deploy/Dockerfile .
FROM python:3.13-slim AS build
WORKDIR /src
COPY requirements.txt .
RUN python -m venv /opt/umpire && /opt/umpire/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/umpire/bin/pip install --no-cache-dir --no-deps . && /opt/umpire/bin/pip check
RUN install -m 755 deploy/backoff.sh /opt/umpire/bin/backoff

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home umpire && install -d -o umpire -g umpire -m 700 /data
COPY --from=build /opt/umpire /opt/umpire
ENV PATH=/opt/umpire/bin:$PATH UMPIRE_DB=/data/umpire.db PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
CMD ["backoff", "/data/starts", "umpire", "run"]
