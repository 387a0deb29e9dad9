# The image for a project's CI: see docs/ci.md.
#     docker build -t re2dbake .
FROM debian:12 AS build
COPY . /source
RUN /source/dev release deb

FROM debian:12-slim
COPY --from=build /source/build/dist/*.deb /tmp/
# Hosted CI checks a project out inside the image, and goldens are often kept in Git LFS.
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends /tmp/re2dbake_*.deb ca-certificates git git-lfs \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/*
WORKDIR /work
CMD ["re2dbake", "--help"]
