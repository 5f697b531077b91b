package windowtest

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// display is an Xvfb server, whose pixels are mapped to a file.
type display struct {
	name   string
	size   image.Point
	pixels *os.File
}

func startDisplay(t testing.TB, width, height int) *display {
	t.Helper()
	d := &display{size: image.Pt(cmp.Or(width, 1280), cmp.Or(height, 720))}
	folder := t.TempDir()
	// With -displayfd the server takes a free number, and prints it when it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", folder,
		"-screen", "0", fmt.Sprintf("%dx%dx24", d.size.X, d.size.Y))
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("the window's tests need Xvfb, which `make test` installs: %v", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err == nil {
		d.pixels, err = os.Open(filepath.Join(folder, "Xvfb_screen0"))
	}
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	t.Cleanup(func() { _ = d.pixels.Close() })
	d.name = ":" + strings.TrimSpace(number)
	return d
}

func (d *display) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, name, args...)
	command.Env = append(os.Environ(), "DISPLAY="+d.name, "LC_ALL=C.UTF-8")
	return command
}

func (d *display) run(name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	out, err := d.command(ctx, name, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", name, args[0], err, out)
	}
	return string(out), nil
}
