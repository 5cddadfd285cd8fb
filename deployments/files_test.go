package deployments

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/nqueens-batch/queens/internal/web"
)

// token is what the person who deploys would choose for the web view.
const token = "a-secret-0f-s0me-length"

// A process is one command as a deployment file starts it.
type process struct {
	args []string
	env  map[string]string
	// grace is the time between SIGTERM and SIGKILL.
	grace  time.Duration
	probes []probe
	// published are the ports to which a Compose port or a Kubernetes Service sends requests.
	published []string
}

type probe struct{ port, path string }

// A deployment is the commands that run to their end, and then the services.
type deployment struct {
	setUp, services []process
}

func readCompose(t *testing.T) deployment {
	t.Helper()
	var file struct {
		Services map[string]struct {
			Image       string
			Command     []string
			Environment map[string]string
			Restart     string
			Grace       time.Duration `yaml:"stop_grace_period"`
			Profiles    []string
			Ports       []string
		}
	}
	must(t, yaml.Unmarshal([]byte(read(t, "compose/compose.yaml")), &file))
	dotEnv := map[string]string{"POSTGRES_PASSWORD": "0a1b", "REDIS_PASSWORD": "2c3d", web.TokenVariable: token}
	var d deployment
	var onDemand []process
	for _, service := range file.Services {
		if service.Image != "queens" {
			continue
		}
		p := process{env: map[string]string{}, grace: service.Grace}
		for _, arg := range service.Command {
			p.args = append(p.args, expand(arg, dotEnv))
		}
		for name, value := range service.Environment {
			p.env[name] = expand(value, dotEnv)
		}
		for _, mapping := range service.Ports {
			p.published = append(p.published, mapping[strings.LastIndex(mapping, ":")+1:])
		}
		switch {
		case service.Restart != "":
			d.services = append(d.services, p)
		case len(service.Profiles) > 0:
			onDemand = append(onDemand, p)
		default:
			d.setUp = append(d.setUp, p)
		}
	}
	d.setUp = append(d.setUp, onDemand...)
	return d
}

type container struct {
	Args    []string
	EnvFrom []struct {
		Secret struct{ Name string } `yaml:"secretRef"`
	} `yaml:"envFrom"`
	Ports []struct {
		Name   string
		Number string `yaml:"containerPort"`
	}
	Startup   httpProbe `yaml:"startupProbe"`
	Liveness  httpProbe `yaml:"livenessProbe"`
	Readiness httpProbe `yaml:"readinessProbe"`
}

type httpProbe struct {
	Get struct{ Path, Port string } `yaml:"httpGet"`
}

func (c container) process(t *testing.T) process {
	t.Helper()
	secrets := map[string]map[string]string{"queens": exampleSettings(t), "queens-token": {web.TokenVariable: token}}
	p := process{args: c.Args, env: map[string]string{}}
	for _, source := range c.EnvFrom {
		maps.Copy(p.env, secrets[source.Secret.Name])
	}
	return p
}

// port returns the number of a named port, or "".
func (c container) port(name string) string {
	for _, port := range c.Ports {
		if port.Name == name {
			return port.Number
		}
	}
	return ""
}

func (c container) probes() []probe {
	var probes []probe
	for _, p := range []httpProbe{c.Startup, c.Liveness, c.Readiness} {
		probes = append(probes, probe{c.port(p.Get.Port), p.Get.Path})
	}
	return probes
}

type resource struct {
	Kind string
	Spec struct {
		Template struct {
			Metadata struct{ Labels, Annotations map[string]string }
			Spec     struct {
				GraceSeconds   int         `yaml:"terminationGracePeriodSeconds"`
				InitContainers []container `yaml:"initContainers"`
				Containers     []container
			}
		}
		// A Service has these two.
		Selector map[string]any
		Ports    []struct {
			Target string `yaml:"targetPort"`
		}
		Triggers []struct{ Metadata struct{ Query string } }
	}
}

// sendsTo reports whether the resource is a Service for pods with those labels.
func (r resource) sendsTo(labels map[string]string) bool {
	for name, value := range r.Spec.Selector {
		if value != labels[name] {
			return false
		}
	}
	return r.Kind == "Service"
}

func kubernetesResources(t *testing.T) []resource {
	t.Helper()
	var kustomization struct{ Resources []string }
	must(t, yaml.Unmarshal([]byte(read(t, "kubernetes/kustomization.yaml")), &kustomization))
	var resources []resource
	for _, name := range kustomization.Resources {
		decoder := yaml.NewDecoder(strings.NewReader(read(t, filepath.Join("kubernetes", name))))
		for {
			var r resource
			err := decoder.Decode(&r)
			if errors.Is(err, io.EOF) {
				break
			}
			must(t, err)
			resources = append(resources, r)
		}
	}
	return resources
}

func readKubernetes(t *testing.T) deployment {
	t.Helper()
	var d deployment
	resources := kubernetesResources(t)
	for _, resource := range resources {
		pod := resource.Spec.Template
		for _, c := range pod.Spec.InitContainers {
			d.setUp = append(d.setUp, c.process(t))
		}
		for _, c := range pod.Spec.Containers {
			p := c.process(t)
			p.grace = time.Duration(pod.Spec.GraceSeconds) * time.Second
			p.probes = c.probes()
			if p.args[0] != "serve" { // which has no metrics
				p.probes = append(p.probes, probe{pod.Metadata.Annotations["prometheus.io/port"], "/metrics"})
			}
			for _, service := range resources {
				if service.sendsTo(pod.Metadata.Labels) {
					p.published = append(p.published, c.port(service.Spec.Ports[0].Target))
				}
			}
			d.services = append(d.services, p)
		}
	}
	return d
}

func unitFiles(t *testing.T) []string {
	t.Helper()
	names, err := filepath.Glob("systemd/*.service")
	must(t, err)
	return names
}

func readSystemd(t *testing.T) deployment {
	t.Helper()
	var d deployment
	for _, name := range unitFiles(t) {
		unit := assignments(read(t, name))
		grace, err := time.ParseDuration(unit["TimeoutStopSec"])
		must(t, err)
		var env map[string]string
		if unit["EnvironmentFile"] == "/etc/queens/queens.env" {
			env = exampleSettings(t)
		}
		command := func(line string) process {
			args, ours := strings.CutPrefix(line, "/usr/local/bin/queens ")
			if !ours {
				t.Fatalf("%s starts another program: %q", name, line)
			}
			return process{args: strings.Fields(expand(args, env)), env: env, grace: grace}
		}
		if line, set := unit["ExecStartPre"]; set {
			d.setUp = append(d.setUp, command(line))
		}
		d.services = append(d.services, command(unit["ExecStart"]))
	}
	return d
}

func exampleSettings(t *testing.T) map[string]string {
	t.Helper()
	return assignments(read(t, "queens.env.example"))
}

func assignments(text string) map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(text) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), "="); ok && !strings.HasPrefix(name, "#") {
			values[name] = value
		}
	}
	return values
}

// expand replaces $NAME, ${NAME} and ${NAME:-default}.
func expand(text string, variables map[string]string) string {
	return os.Expand(text, func(reference string) string {
		name, fallback, _ := strings.Cut(reference, ":-")
		if value, set := variables[name]; set {
			return value
		}
		return fallback
	})
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
