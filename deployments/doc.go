// Package deployments holds the Dockerfile, and the Compose, Kubernetes, Slurm and
// systemd files. It is not a library: its only code is the tests that run the
// command lines in those files.
package deployments
