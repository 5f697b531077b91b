package cli

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
)

// serving runs `namesake serve` until the test ends, and returns its URL.
func serving(t *testing.T) string {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	said, stdout := io.Pipe()
	var stderr strings.Builder
	status := make(chan int, 1)
	go func() {
		status <- (&shell{stdout: stdout, stderr: &stderr}).run(ctx, []string{"serve", "--json", "--listen", "127.0.0.1:0"})
		_ = stdout.Close()
	}()
	t.Cleanup(func() {
		stop()
		if got := <-status; got != exitDone {
			t.Errorf("serve ended with %d: %s", got, &stderr)
		}
	})
	var started struct{ URL string }
	if err := json.NewDecoder(said).Decode(&started); err != nil {
		t.Fatal(err)
	}
	return started.URL
}

func TestCommandsWorkBesideTheServiceAndThroughIt(t *testing.T) {
	withCustomers(t)
	t.Setenv("NAMESAKE_TOKEN", "")
	url := serving(t)
	for role, bank := range map[string]string{"officer": "HOME", "loader": "HOME", "investigator": ""} {
		writeFile(t, role, run(t, "token", "add", "--role", role, "--bank", bank, "the-"+role).exits(exitDone).stdout)
	}
	run(t, "token", "list").prints("the-officer", "the-loader", "HOME")
	run(t, "load", "bank.csv").exits(exitDone)

	// From here on there is no secret.
	t.Setenv("NAMESAKE_KEY_FILE", "none")
	as := func(role string, args ...string) outcome {
		return run(t, append([]string{"--store", url, "--token-file", role}, args...)...)
	}
	bobToday := bob[:len(bob)-2]
	shown := as("officer", bobToday...).exits(exitDone).prints("Match", "Nickname", "Name withheld").stdout
	for _, hidden := range []string{"Robert", "bank/R1", "2025", "+0.0"} {
		if strings.Contains(shown, hidden) {
			t.Errorf("an officer is shown %q:\n%s", hidden, shown)
		}
	}
	as("investigator", bob...).exits(exitDone).prints("Robert Quillfeather", "bank/R1", "March 2025")
	as("officer", bob...).exits(exitFailed).warns("today's date")
	as("officer", "load", "bank.csv").exits(exitFailed).warns("the role officer may not load records")
	as("officer", "whoami").exits(exitDone).prints("the-officer, officer at HOME", "with a token for "+url)
	as("loader", "load", "--source", "bank", "bank.csv").exits(exitFailed).warns("whose source is HOME")
	as("loader", "load", "bank.csv").exits(exitDone)
	as("loader", "status").exits(exitDone).prints(url, "the-loader, loader at HOME", "4")
	as("investigator", "export", "records", "--out", "all.csv").exits(exitDone)
	run(t, "status", "--store", url).exits(exitFailed).warns("NAMESAKE_TOKEN")

	t.Setenv("NAMESAKE_KEY_FILE", "")
	run(t, "token", "revoke", "the-officer").exits(exitDone)
	as("officer", bobToday...).exits(exitFailed).warns("revoked")
}

func TestServeAndTokenRefuseWhatIsUnsafe(t *testing.T) {
	inScratch(t)
	run(t, "serve", "--listen", "127.0.0.1:0").exits(exitFailed).warns("there is no store")
	run(t, "serve", "--listen", ":0").exits(exitUsage).warns("needs TLS")
	run(t, "serve", "--tls-cert", "a.pem").exits(exitUsage)
	run(t, "token", "add", "--role", "officer", "ana").exits(exitUsage).warns("needs a bank")
	run(t, "token", "add", "--bank", "HOME", "ana").exits(exitUsage).warns("the roles are")
}
