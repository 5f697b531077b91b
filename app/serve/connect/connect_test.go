package connect

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/testing/desktest"
	"namesake/matching/record"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type opener func(context.Context, app.StoreOptions) (*app.Desk, error)

func newStore(t *testing.T) app.StoreOptions {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	folder := t.TempDir()
	return app.StoreOptions{Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "key"), Create: true}
}

func opened(t *testing.T, open opener, options app.StoreOptions) *app.Desk {
	t.Helper()
	desk, err := open(t.Context(), options)
	ok(t, err)
	t.Cleanup(func() { _ = desk.Close() })
	return desk
}

func put(ctx context.Context, desk *app.Desk, id string) error {
	records := []record.Record{{Source: "A", ID: id, Identity: record.Identity{BirthDate: "1990-11-30"}}}
	_, err := desk.Put(caller.With(ctx, caller.Product), records)
	return err
}

func holds(t *testing.T, desk *app.Desk, want int) {
	t.Helper()
	if status, err := desk.Status(t.Context()); err != nil || status.Records != want {
		t.Errorf("%d records, want %d: %v", status.Records, want, err)
	}
}

func TestAGuestIsAWholeDesk(t *testing.T) {
	desktest.Run(t, func(t *testing.T) (*app.Desk, *app.Desk) {
		options := newStore(t)
		opened(t, Stay, options)
		return opened(t, Open, options), opened(t, Open, options)
	})
}

func TestTheSocketIsItsUsersAloneAndNeedsTheSecret(t *testing.T) {
	options := newStore(t)
	options.Location = filepath.Join(options.Location, strings.Repeat("deep", 30))
	holder := opened(t, Stay, options)
	for path, want := range map[string]os.FileMode{"private": 0o700, "private/" + socketName: 0o600} {
		info, err := os.Stat(filepath.Join(options.Location, path))
		ok(t, err)
		if info.Mode().Perm() != want {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
	}
	ok(t, put(t.Context(), opened(t, Open, app.StoreOptions{Location: options.Location}), "1"))
	holds(t, holder, 1)

	options.KeyFile = filepath.Join(t.TempDir(), "other")
	if _, err := Open(t.Context(), options); !errors.Is(err, app.ErrNoSecret) {
		t.Errorf("with no secret: %v", err)
	}
	ok(t, os.WriteFile(options.KeyFile, []byte(strings.Repeat("ab", 32)), 0o600))
	if _, err := Open(t.Context(), options); !errors.Is(err, app.ErrWrongSecret) {
		t.Errorf("with the wrong secret: %v", err)
	}
}

func TestAGuestTakesOverFromAHolderWhoLeaves(t *testing.T) {
	options := newStore(t)
	holder := opened(t, Stay, options)
	first, second := opened(t, Open, options), opened(t, Open, options)
	ok(t, put(t.Context(), first, "1"))
	ok(t, holder.Close())
	ok(t, put(t.Context(), first, "2"))
	ok(t, put(t.Context(), second, "3"))
	ok(t, first.Close())
	holds(t, second, 3)
	ok(t, second.Close())
	holds(t, opened(t, app.Open, options), 3)
}

func TestWhatAKilledHolderLeavesIsHarmless(t *testing.T) {
	options := newStore(t)
	ok(t, opened(t, Stay, options).Close())
	left := socketFolder{path: filepath.Join(options.Location, "private")}
	ok(t, os.Mkdir(left.path, 0o755))
	ok(t, errors.Join(os.WriteFile(left.note(), []byte("gone"), 0o600), os.WriteFile(left.socket(), nil, 0o600)))
	opened(t, Stay, options)
	ok(t, put(t.Context(), opened(t, Open, options), "1"))
}

func TestABackupThroughTheSocketIsAStoreOfItsOwn(t *testing.T) {
	options := newStore(t)
	holder, guest := opened(t, Stay, options), opened(t, Open, options)
	ok(t, put(t.Context(), guest, "1"))
	options.Location = filepath.Join(t.TempDir(), "copy")
	ok(t, guest.Backup(t.Context(), options.Location))
	ok(t, put(t.Context(), holder, "2"))
	holds(t, opened(t, Open, options), 1)
}

func TestARememberedTokenIsForOneServiceAlone(t *testing.T) {
	newStore(t)
	ok(t, RememberToken(t.Context(), "https://127.0.0.1:1/", "nsk_ONE"))
	for address, want := range map[string]string{"https://127.0.0.1:1": "nsk_ONE", "https://127.0.0.1:2": ""} {
		if token, err := tokenFor(app.StoreOptions{Location: address}); token != want || err != nil {
			t.Errorf("%s: %q, %v", address, token, err)
		}
	}
}

func TestNoRequestIsLostOrRepeatedWhileHoldersComeAndGo(t *testing.T) {
	const desks, rounds = 6, 5
	options := newStore(t)
	ok(t, opened(t, Open, options).Close())
	ctx := caller.With(t.Context(), caller.Product)
	var running sync.WaitGroup
	for range desks {
		running.Go(func() {
			for range rounds {
				desk, err := Stay(ctx, options)
				for i := 0; i < 3 && err == nil; i++ {
					// Unlike a check, this is never sent twice.
					_, err = desk.IssueToken(ctx, access.Grant{Role: access.Monitor, Caller: caller.Caller{User: "ann"}})
				}
				if desk != nil {
					err = errors.Join(err, desk.Close())
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	running.Wait()
	tokens, err := opened(t, Open, options).ListTokens(ctx)
	if err != nil || len(tokens) != 3*desks*rounds {
		t.Errorf("%d tokens: %v", len(tokens), err)
	}
}

func TestACommandThatTakesAWhileLetsOthersIn(t *testing.T) {
	options := newStore(t)
	holder := opened(t, Open, options)
	ok(t, put(t.Context(), opened(t, Open, options), "1"))
	holds(t, holder, 1)
}

func TestAServiceWaitsForACommandButNotForTheWindow(t *testing.T) {
	options := newStore(t)
	command := opened(t, Open, options)
	time.AfterFunc(600*time.Millisecond, func() { _ = command.Close() })
	opened(t, Hold, options)
	if _, err := Hold(t.Context(), options); !errors.Is(err, app.ErrInUse) {
		t.Errorf("a second service got %v", err)
	}
}

func TestTheSocketGoesElsewhereIfTheStoreCannotHoldIt(t *testing.T) {
	options := newStore(t)
	usersOwn := filepath.Join(options.Location, "private", "notes.txt")
	ok(t, errors.Join(os.MkdirAll(filepath.Dir(usersOwn), 0o700), os.WriteFile(usersOwn, nil, 0o600)))
	holder := opened(t, Stay, options)
	ok(t, put(t.Context(), opened(t, Open, options), "1"))
	holds(t, holder, 1)
	_, err := os.Stat(usersOwn)
	ok(t, err)
}
