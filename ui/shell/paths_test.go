package shell

import "testing"

func TestATildeIsTheUsersOwnFolderAlone(t *testing.T) {
	t.Setenv("HOME", "/home/ann")
	for full, short := range map[string]string{
		"/home/ann/store": "~/store", "/home/anna/store": "/home/anna/store", "~store": "~store", "": "",
	} {
		if ShortPath(full) != short || FullPath(short) != full {
			t.Errorf("%q is written %q, and %q is read as %q", full, ShortPath(full), short, FullPath(short))
		}
	}
}
