# The race detector needs cgo, and so a C compiler.
RACE = $(shell command -v "$$(go env CC)" >/dev/null 2>&1 && echo -race)
PLATFORMS = linux/amd64 linux/amd64-gpu linux/arm64 linux/arm64-gpu darwin/amd64 darwin/arm64

.PHONY: build bootstrap demo test test-gpu bench chaos-unfenced lint generate dist check-release check-deployments help

build: ## Build bin/queens; with GPU=1 it can count on GPUs, but is not static
	CGO_ENABLED=0 go build $(if $(filter 1,$(GPU)),-tags gpu) -trimpath -buildvcs=auto -o bin/queens ./cmd/queens

bootstrap: ## Install Postgres and Redis if they are missing
	@scripts/bootstrap.sh

demo: bootstrap build ## Run four short batches, the last of which compares permute with backtrack
	bin/queens run -n 8 -m backtrack --goal first
	bin/queens run -n 4-10 -m all --repeat 5
	bin/queens run -n 18 -m colour
	@echo; echo "On 8 queens, how much slower is checking every permutation than backtracking?"
	bin/queens run -n 8 -m backtrack,permute --repeat 30

# These packages mostly compute, and the race detector would slow them tenfold. Of the command's scripts, it gets a few.
COMPUTING = ./cmd/queens ./solver ./solver/internal/... $(addprefix ./internal/,boardfile export report spec verify)
LONG = '^TestAnEndlessFileIsRefusedWhileItIsRead$$'
PLAIN_TEST = CGO_ENABLED=0 go test -trimpath
RACE_TEST = $(if $(RACE),CGO_ENABLED=1 go test -race,$(PLAIN_TEST))

test: bootstrap ## Run the tests, with the race detector if there is a C compiler
	$(RACE_TEST) -skip $(LONG) $$(go list ./... | grep -vxF "$$(go list $(COMPUTING))")
	$(RACE_TEST) -run '^TestScripts$$/^(run|programs)$$' ./cmd/queens
	$(PLAIN_TEST) $(COMPUTING)
	$(PLAIN_TEST) -run $(LONG) ./internal/ledger

test-gpu: ## Run whole commands with GPU support, which needs PoCL
	go test -tags gpu -run '^TestGPUScripts$$' ./cmd/queens

FAULTS = 500
CHAOS = go test ./internal/e2e -run '^TestChaos$$' -v -count=1 -timeout=0 -faults=$(FAULTS) $(if $(SEED),-seed=$(SEED))

chaos: bootstrap ## Throw FAULTS faults at a fleet, picked by SEED, and check that it stays exact
	$(CHAOS)

chaos-unfenced: FAULTS = 100
chaos-unfenced: bootstrap ## The same without the checks of dispatch number and token, which must fail
	$(CHAOS) -unfenced

BENCH = .
bench: bootstrap ## Run the benchmarks that match BENCH, one at a time
	go test -tags bench -p 1 -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 0 ./...

lint: ## Run go vet and golangci-lint
	@scripts/lint.sh

generate: ## Regenerate the generated code
	go generate ./...

dist: ## Build release archives of the last commit in dist/
	@scripts/dist.sh $(PLATFORMS)

check-release: bootstrap dist ## Run a batch from an archive, and from go install in a clone
	@scripts/check-release.sh $(PLATFORMS)

check-deployments: build ## Check deployments/ with Compose, kustomize and systemd
	@scripts/check-deployments.sh

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
