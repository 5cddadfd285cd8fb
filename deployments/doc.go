// Package deployments holds the container image, and the Compose, Kubernetes
// and systemd files. It serves the queens command alone, and its only code is
// the tests that run those files' command lines.
package deployments
