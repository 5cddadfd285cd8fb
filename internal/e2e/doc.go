// Package e2e tests the queens command as it is deployed: real processes on
// real servers, under faults. It holds tests alone.
package e2e
