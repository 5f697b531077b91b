package app_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"namesake/app"
	"namesake/app/testing/desktest"
	st "namesake/store/storetest"
)

// rotating is a desk whose secret is replaced in the middle of whatever it is used for.
type rotating struct {
	t       *testing.T
	options app.StoreOptions
	atCalls []int64
	calls   atomic.Int64
	// inUse is read-locked by each call.
	inUse sync.RWMutex
	desk  *app.Desk
}

func (r *rotating) Handle(ctx context.Context, call app.Call) error {
	if calls := r.calls.Add(1); slices.Contains(r.atCalls, calls) && r.inUse.TryLock() {
		r.rotate(ctx)
		r.inUse.Unlock()
	}
	r.inUse.RLock()
	defer r.inUse.RUnlock()
	return r.desk.Handle(ctx, call)
}

func (r *rotating) Close() error { return r.desk.Close() }

// rotate also checks that everything is kept, and that no file holds a trace of the old secret.
func (r *rotating) rotate(ctx context.Context) {
	t := contextOf{r.t, ctx}
	r.desk.Handler.(*app.Opened).FinishUpkeep()
	s := app.StoreOf(r.desk)
	through := st.Must(s.Now(ctx))(t)
	before, traces := st.Contents(t, s, through), st.TracesOf(t, s)
	st.OK(t, r.desk.Close())
	st.Must(app.RotateSecret(ctx, r.options, func(float64) {}))(t)
	st.OK(t, filepath.WalkDir(r.options.Location, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			traces.NoneIn(t, entry.Name(), st.Must(os.ReadFile(path))(t))
		}
		return err
	}))
	r.desk = st.Must(app.Open(ctx, r.options))(t)
	st.SameContents(t, st.Contents(t, app.StoreOf(r.desk), through), before)
	traces.NoneFiled(t, app.StoreOf(r.desk).Backend())
}

// contextOf gives a test another context, since its own has ended by the time that it cleans up.
type contextOf struct {
	testing.TB
	ctx context.Context
}

func (c contextOf) Context() context.Context { return c.ctx }

// A feature that keeps anything which a rotation changes, or names a value by a hash that it does not, fails here.
func TestADeskWhoseSecretIsRotated(t *testing.T) {
	desktest.Run(t, func(t *testing.T) (*app.Desk, *app.Desk) {
		r := &rotating{t: t, options: newStoreIn(t.TempDir())}
		if !strings.Contains(t.Name(), "audit_trail") { // which would find the rotation's own event
			r.atCalls = []int64{5}
		}
		r.desk = st.Must(app.Open(t.Context(), r.options))(t)
		t.Cleanup(func() {
			r.rotate(context.WithoutCancel(t.Context()))
			st.OK(t, r.Close())
		})
		desk := &app.Desk{Handler: r}
		return desk, desk
	})
}
