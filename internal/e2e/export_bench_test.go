//go:build bench && linux

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// measureJourney exports an installation and imports it into a new one, where the query must give the same.
func measureJourney(b *testing.B, source *installation, query string) {
	b.Helper()
	const mostMegabytes = 100
	file, target := filepath.Join(b.TempDir(), "export.jsonl.gz"), durableInstallation(b)
	exported, imported := source.measure("export", "-o", file), target.measure("import", file)
	exported.report(b, "export")
	imported.report(b, "import")
	info, err := os.Stat(file)
	must(b, err)
	b.ReportMetric(float64(info.Size())/megabyte, "file-MB")
	if got, want := value[string](target, query), value[string](source, query); got != want {
		b.Errorf("the import gives %s, want %s", got, want)
	}
	if max(exported.peakMegabytes, imported.peakMegabytes) >= mostMegabytes {
		b.Errorf("a command took %d MB or more", mostMegabytes)
	}
}

// BenchmarkExportOfAMillionJobs solves one job, and gives its worker and dates to a million that are marked as done in their tables.
func BenchmarkExportOfAMillionJobs(b *testing.B) {
	in := durableInstallation(b)
	in.run("run", "-n", "4")
	in.run(submitAMillionJobs...)
	in.exec(`
		UPDATE jobs j SET state = 'done', shards_done = 1, cpu_seconds = random(), wall_seconds = random(), subtotal = p.published,
			worker_id = solved.worker_id, environment_id = solved.environment_id, started_at = solved.started_at, finished_at = solved.finished_at
		FROM problems p, jobs solved WHERE p.id = j.problem_id AND solved.id = 1;
		UPDATE shards s SET state = 'done', subtotal = j.subtotal, cpu_seconds = j.cpu_seconds, wall_seconds = j.wall_seconds, worker_id = j.worker_id
		FROM jobs j WHERE j.id = s.job_id;
		UPDATE batches SET state = 'done', shards_done = shards, ended_at = now()`)
	measureJourney(b, in, `SELECT concat_ws(' ', count(*), sum(solutions), sum(cpu_seconds::numeric)) FROM jobs`)
}

func BenchmarkExportOfAllSolutions(b *testing.B) {
	in := durableInstallation(b)
	in.run("run", "-n", "15", "-m", "bitboard", "--goal", "all")
	measureJourney(b, in, `SELECT concat_ws(' ', sum(boards), sum(length(packed)), (SELECT digest FROM jobs)) FROM solution_blocks`)
}
