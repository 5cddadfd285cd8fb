// Package report turns stored results into statistics, tables and plots. It
// serves the queens command alone.
package report
