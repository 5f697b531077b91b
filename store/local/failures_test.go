package local

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"namesake/store"
)

func TestAPanicOfOursIsNotDamage(t *testing.T) {
	err := guard(func() error {
		binary.BigEndian.PutUint64(nil, 1)
		return nil
	})
	if err == nil || errors.Is(err, store.ErrDamaged) || !strings.Contains(err.Error(), "failures_test.go") {
		t.Errorf("the error is %v", err)
	}
}

func TestWhatIsSetAsideGoesAfterAWeek(t *testing.T) {
	b := &Backend{folder: t.TempDir()}
	index := filepath.Join(b.folder, "records-0")
	usersOwn := filepath.Join(b.folder, asidePrefix+"by-hand")
	if err := errors.Join(os.Mkdir(index, 0o700), os.Mkdir(usersOwn, 0o700), setAside(index)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ days, left int }{{6, 2}, {8, 1}} {
		err := b.sweepAside(time.Now().AddDate(0, 0, c.days))
		if left, _ := os.ReadDir(b.folder); err != nil || len(left) != c.left {
			t.Errorf("after %d days there are %v: %v", c.days, left, err)
		}
	}
}
