# The release builds this beside a static sat. The image has no shell and no Postgres: give it SAT_DATABASE_URL or --url.
FROM gcr.io/distroless/static-debian12:nonroot
COPY sat /usr/local/bin/sat
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/sat"]
