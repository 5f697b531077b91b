package faults

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/store"
	st "namesake/store/storetest"
)

// A bus with no services to start, so that it reaches nothing of the user's.
const busConfig = `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

// startDaemon runs a program in the site's folder, until what it returns is called or the test ends.
func (s site) startDaemon(command *exec.Cmd) (stop func()) {
	command.Env = append([]string{"HOME=" + s.folder, "XDG_RUNTIME_DIR=" + s.folder}, s.env...)
	st.OK(s, command.Start())
	stop = func() {
		_ = command.Process.Kill() // It may have been stopped already.
		_ = command.Wait()
	}
	s.Cleanup(stop)
	return stop
}

// withBus gives the site a message bus of its own, on which no keyring runs yet.
func (s site) withBus() site {
	s.write("bus.conf", busConfig)
	bus := exec.Command("dbus-daemon", "--config-file", s.path("bus.conf"), "--print-address", "--nofork")
	out := st.Must(bus.StdoutPipe())(s)
	s.startDaemon(bus)
	address := st.Must(bufio.NewReader(out).ReadString('\n'))(s)
	s.env = []string{"DBUS_SESSION_BUS_ADDRESS=" + strings.TrimSpace(address)}
	return s
}

// startKeyring starts GNOME's keyring on the site's bus.
func (s site) startKeyring(unlocked bool) (stop func()) {
	daemon := exec.Command("gnome-keyring-daemon", "--foreground", "--components=secrets")
	if unlocked {
		daemon.Args = append(daemon.Args, "--unlock")
		daemon.Stdin = strings.NewReader("a password")
	}
	stop = s.startDaemon(daemon)
	for began := time.Now(); time.Since(began) < timeout; time.Sleep(50 * time.Millisecond) {
		ping := exec.Command("dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.secrets",
			"/org/freedesktop/secrets", "org.freedesktop.DBus.Peer.Ping")
		ping.Env = s.env
		if ping.Run() == nil {
			return stop
		}
	}
	s.Fatal("the keyring did not start")
	return nil
}

func (s site) keyFile() string { return decode[app.Status](s.run("status", "--json")).KeyFile }

func (s site) has(name string) bool {
	_, err := os.Stat(s.path(name))
	return err == nil
}

func TestASecretInTheKeyring(t *testing.T) {
	const unavailable = "the system keyring is locked or not running"
	s := newSite(t).withBus()
	s.run("load", "bank.csv")
	first := s.read("key")
	s.try("secret", "move", "keyring").refuses(unavailable)
	st.Equal(t, "the file, with no keyring to take it", s.read("key"), first)

	stop := s.startKeyring(true)
	s.run("secret", "move", "keyring")
	st.Equal(t, "the file is there, and the status names the keyring",
		[]bool{s.has("key"), app.InKeyring(s.keyFile())}, []bool{false, true})
	s.run(bob...).findsBob()
	s.run("secret", "copy", "first.key")
	st.Equal(t, "the copy", strings.TrimSpace(s.read("first.key")), first)
	s.try("secret", "copy", "bank.csv").refuses("is never overwritten")
	s.try("secret", "copy", filepath.Join(s.store, "key")).refuses("outside the store's folder")
	s.run("backup", s.path("backup"))

	done := decode[store.Rotation](s.run("secret", "rotate", "--json"))
	st.Equal(t, "the secrets stay in the keyring", done.Secret.InKeyring() && done.Retired.InKeyring(), true)
	st.Equal(t, "key files", st.Must(filepath.Glob(s.path("key.*")))(t), []string{s.path("key.in-keyring")})
	s.try("status", "--key-file", "first.key").refuses("the store's secret has been replaced")
	s.at(s.path("backup")).try("status").refuses(string(done.Retired))
	s.at(s.path("backup")).run("verify", "--key-file", string(done.Retired))

	stop()
	s.try(bob...).refuses(unavailable)
	s.try("load", "bank.csv").refuses(unavailable)
	stop = s.startKeyring(false)
	s.try(bob...).refuses(unavailable)
	stop()
	s.startKeyring(true)
	s.run("secret", "move", "file")
	st.Equal(t, "back in its file", []any{s.keyFile(), s.has("key.in-keyring")}, []any{s.path("key"), false})
	s.try("status", "--key-file", "keyring:").refuses("keyring has no entry")
	s.run(bob...).findsBob()
}

func TestAStoreIsMadeWithItsSecretInTheKeyring(t *testing.T) {
	s := newSite(t).withBus()
	s.env = append(s.env, "NAMESAKE_KEY_FILE=")
	s.try("load", "bank.csv", "--key-file", "keyring:").refuses("the system keyring is locked or not running")
	s.startKeyring(true)
	s.run("load", "bank.csv", "--key-file", "keyring:")
	st.Equal(t, "key files", st.Must(filepath.Glob(s.path(".config/namesake/keys/*.key")))(t), []string{})
	s.run(bob...).findsBob()

	k := newKiller()
	k.pace(s, rotate...)
	for killed := 0; killed < *kills; {
		killed += k.interrupt(s, rotate...)
		if o := s.try(bob...); o.status != 0 {
			o.refuses("run `namesake secret rotate` again")
			s.run(rotate...)
		}
		st.Equal(t, "records", s.verified(), 3)
	}
}
