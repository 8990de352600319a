version: 2
project_name: satisfactory

before:
  hooks:
    - go run ./internal/release build

builds:
  - main: ./cmd/sat
    binary: sat
    # The toolchain that go.mod names has the security fixes, whichever Go is installed.
    env: [CGO_ENABLED=0, GOTOOLCHAIN=auto]
    flags: [-trimpath]
    ldflags: ["-s -w -X satisfactory.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      - LICENSE
      - README*
      - docs/*.md
      - { src: build/completions/*, dst: completions }
      - { src: build/man/*, dst: man }

nfpms:
  - formats: [deb, rpm]
    description: Plans staff rosters and delivery routes, on the spot or as a service
    maintainer: The satisfactory authors
    license: Apache-2.0
    section: utils
    contents:
      - { src: build/man/*, dst: /usr/share/man/man1/ }
      - { src: build/completions/sat.bash, dst: /usr/share/bash-completion/completions/sat }
      - { src: build/completions/sat.fish, dst: /usr/share/fish/vendor_completions.d/sat.fish }
      - { src: build/completions/sat.zsh, dst: /usr/share/zsh/vendor-completions/_sat, packager: deb }
      - { src: build/completions/sat.zsh, dst: /usr/share/zsh/site-functions/_sat, packager: rpm }
      - { src: deploy/systemd/*, dst: /usr/lib/systemd/system/ }
      - { src: docs/*.md, dst: /usr/share/doc/satisfactory/ }
      - { src: LICENSE, dst: /usr/share/doc/satisfactory/copyright }
    # Only the private database needs Postgres on the same machine.
    overrides:
      deb: { recommends: [postgresql] }
      rpm: { recommends: [postgresql-server] }

# SAT_IMAGE names the image, with its registry.
dockers:
  - &image
    goarch: amd64
    use: buildx
    dockerfile: deploy/Dockerfile
    build_flag_templates: [--platform=linux/amd64]
    image_templates: ['{{ envOrDefault "SAT_IMAGE" "satisfactory" }}:{{ .Version }}-amd64']
  - <<: *image
    goarch: arm64
    build_flag_templates: [--platform=linux/arm64]
    image_templates: ['{{ envOrDefault "SAT_IMAGE" "satisfactory" }}:{{ .Version }}-arm64']

docker_manifests:
  - name_template: '{{ envOrDefault "SAT_IMAGE" "satisfactory" }}:{{ .Version }}'
    image_templates:
      - '{{ envOrDefault "SAT_IMAGE" "satisfactory" }}:{{ .Version }}-amd64'
      - '{{ envOrDefault "SAT_IMAGE" "satisfactory" }}:{{ .Version }}-arm64'
