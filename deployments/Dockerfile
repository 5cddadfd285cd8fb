# Build from the root of a clone: docker build -f deployments/Dockerfile -t queens .
FROM golang:1.26 AS build
WORKDIR /source
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -buildvcs=auto -ldflags='-s -w' -o /queens ./cmd/queens
# Every timing records the git commit of its binary, so fail if the build found none.
RUN go version -m /queens | grep -q vcs.revision= || { echo "no commit found: build from a git clone" >&2; exit 1; }

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /source/LICENSE /queens /
USER 65532:65532
ENTRYPOINT ["/queens"]
