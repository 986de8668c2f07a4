ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
RUN python3 -m venv /opt/pseudoquote
WORKDIR /source
COPY . .
RUN /opt/pseudoquote/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM ${BASE}
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin pseudoquote \
    && install --directory --owner pseudoquote --group pseudoquote --mode 700 /data
COPY --from=build /opt/pseudoquote /opt/pseudoquote
ENV PATH=/opt/pseudoquote/bin:$PATH PSEUDOQUOTE_HOME=/data
USER pseudoquote
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["pseudoquote", "health"]
CMD ["pseudoquote", "run"]
