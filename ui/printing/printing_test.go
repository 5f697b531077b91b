package printing

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPDFNeverTakesAnotherFilesPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("cases", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("old.pdf", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"bob": "bob.pdf", `"bob.PDF"`: "bob.PDF", "cases": filepath.Join("cases", "offered.pdf"),
		"old.pdf": "a file of that name exists", "old": "a file of that name exists",
		"gone/bob.pdf": "there is no folder gone", "gone/": "there is no folder gone", "": "name a file",
	} {
		got, err := freePath(typed, "offered.pdf")
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && got != want {
			t.Errorf("%q gives %q, %v; want %q", typed, got, err, want)
		}
	}
}
