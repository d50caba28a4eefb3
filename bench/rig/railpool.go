package rig

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Build compiles the main package in a folder of this checkout, such as
// "cmd/railpool", into dir, and returns the program's path.
func Build(ctx context.Context, folder, dir string) (string, error) {
	root, err := Output(exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "railpool"))
	if err != nil {
		return "", err
	}
	program, err := filepath.Abs(filepath.Join(dir, filepath.Base(folder)))
	if err != nil {
		return "", err
	}
	_, err = Output(exec.CommandContext(ctx, "go", "build", "-C", filepath.Join(root, folder), "-o", program, "."))
	return program, err
}

// Settings are values by their keys in config.yaml, such as "sale.days".
type Settings map[string]string

// Railpool says how to run the program. Settings win over the caller's own
// RAILPOOL_* variables, and the others among those pass through.
type Railpool struct {
	Binary   string
	Dir      string // the working directory, which gets the logs and, by default, the data
	Settings Settings
}

// With returns a copy with more settings.
func (r Railpool) With(more Settings) Railpool {
	settings := Settings{}
	maps.Copy(settings, r.Settings)
	maps.Copy(settings, more)
	r.Settings = settings
	return r
}

// Command prepares one of railpool's commands, which is killed when ctx is done.
func (r Railpool) Command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, r.Binary, args...)
	cmd.Dir, cmd.Env = r.Dir, os.Environ()
	for key, value := range r.Settings {
		cmd.Env = append(cmd.Env, "RAILPOOL_"+strings.ToUpper(strings.ReplaceAll(key, ".", "_"))+"="+value)
	}
	return cmd
}

// Run runs a command, such as "audit", to its end and returns what it printed.
func (r Railpool) Run(ctx context.Context, args ...string) (string, error) {
	return Output(r.Command(ctx, args...))
}

// AddKey returns a new key with a role.
func (r Railpool) AddKey(ctx context.Context, role, name string) (string, error) {
	return r.Run(ctx, "keys", "add", "--role", role, "--name", name)
}

// Node is a running `railpool serve`.
type Node struct {
	*Process
	Address string // the host:port of its API
}

// Start runs `railpool serve` and returns at once. It listens on a free
// address unless the setting listen names one, and lasts until Stop or Kill.
func (r Railpool) Start() (*Node, error) {
	address := r.Settings["listen"]
	if address == "" {
		var err error
		if address, err = FreeAddress(); err != nil {
			return nil, err
		}
	}
	cmd := r.With(Settings{"listen": address}).Command(context.Background(), "serve")
	log := "serve-" + strings.ReplaceAll(address, ":", "-") + ".log"
	process, err := Start(cmd, filepath.Join(r.Dir, log))
	if err != nil {
		return nil, err
	}
	return &Node{process, address}, nil
}

// Ready waits until the node can sell.
func (n *Node) Ready(ctx context.Context) error {
	return n.Await(ctx, Answers(n.Address, "/readyz"))
}

// Serve is Start and Ready. ctx bounds only the wait.
func (r Railpool) Serve(ctx context.Context) (*Node, error) {
	node, err := r.Start()
	if err != nil {
		return nil, err
	}
	if err := node.Ready(ctx); err != nil {
		node.Kill()
		return nil, err
	}
	return node, nil
}
