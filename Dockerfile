# The first stage makes the Debian package, and the second installs it, so the image has the
# package's dependencies and nothing of the build. It holds no PostgreSQL: give it
# FLAGRUN_DATABASE_URL, or use docker-compose.yml.

FROM debian:12-slim AS build
WORKDIR /src
COPY scripts/packages.sh scripts/
COPY package.json package-lock.json ./
RUN bash -c 'source scripts/packages.sh \
    && require_packages "${BUILD_PACKAGES[@]}" "${PACKAGING_PACKAGES[@]}" && require_npm build'
COPY . .
RUN scripts/package && mv build/flagrun_*.deb /flagrun.deb

FROM debian:12-slim
COPY --from=build /flagrun.deb /tmp/
# The account is made here with a fixed number, so that volumes outlive the image.
RUN groupadd --gid 10001 flagrun \
    && useradd --uid 10001 --gid flagrun --home-dir /var/lib/flagrun --shell /usr/sbin/nologin flagrun \
    && install -d -o flagrun -g flagrun -m 0700 /var/lib/flagrun \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /tmp/flagrun.deb curl \
    && rm -rf /tmp/flagrun.deb /var/lib/apt/lists/*

ENV FLAGRUN_HOST=0.0.0.0 FLAGRUN_DATA_DIR=/var/lib/flagrun
USER 10001:10001
VOLUME /var/lib/flagrun
EXPOSE 8080 8081
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s \
    CMD curl -fsS --noproxy '*' "http://127.0.0.1:${FLAGRUN_HTTP_PORT:-8080}/healthz"
ENTRYPOINT ["flagrun"]
CMD ["serve"]
