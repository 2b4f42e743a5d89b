FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

# The binary holds its own scenarios, fonts, time zones and root certificates.
FROM debian:bookworm-slim
RUN useradd --uid 10001 --home-dir /data --shell /usr/sbin/nologin adjutant \
    && install -d -o adjutant -m 700 /data
COPY --from=build /source/target/release/adjutant /usr/local/bin/adjutant
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["adjutant"]
