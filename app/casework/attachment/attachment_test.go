package attachment

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/logs/caller"
	"namesake/store"
	"namesake/store/memory"
	st "namesake/store/storetest"
)

var errKilled = errors.New("killed")

// dying takes some writes, and then no more.
type dying struct {
	store.Backend
	writesLeft int
}

func (d *dying) Commit(ctx context.Context, batch store.Batch) (store.Receipt, error) {
	d.writesLeft--
	if d.writesLeft < 0 {
		return store.Receipt{}, errKilled
	}
	return d.Backend.Commit(ctx, batch)
}

var scan = bytes.Repeat([]byte("a scanned page "), 100_000)

func withCase(t *testing.T) (context.Context, *store.Store, *dying, *Upload) {
	backend := &dying{Backend: memory.New(), writesLeft: 1000}
	ctx, s := caller.With(t.Context(), caller.Caller{User: "ines"}), st.Open(t, backend)
	c := &queue.Case{ID: store.NewID().String(), State: queue.Open}
	swap := c.Swap()
	version := st.Must(s.Swap(ctx, swap.Name, swap.Old, swap.Body))(t)
	return ctx, s, backend, &Upload{Case: c.ID, Version: int64(version), Name: "scan.tif", Contents: scan}
}

func kept(t *testing.T, s *store.Store) []store.Value {
	return append(st.Collect(t, s.Backend().Values(t.Context(), claimSpace)),
		st.Collect(t, s.Backend().Values(t.Context(), partSpace))...)
}

func TestAKillLeavesAWholeAttachmentOrNone(t *testing.T) {
	for writes, err := 0, errKilled; err != nil; writes++ {
		ctx, s, backend, upload := withCase(t)
		backend.writesLeft = writes
		var c *queue.Case
		c, err = Add(ctx, s, upload)
		if err == nil {
			_, err = Remove(ctx, s, &Removal{Ref: Ref{c.ID, c.Attachments[0].ID}, Version: c.Version})
		}
		if err != nil && !errors.Is(err, errKilled) {
			t.Fatal(err)
		}
		backend.writesLeft = 1000
		before := len(kept(t, s))
		st.OK(t, Sweep(ctx, s, time.Now()))
		st.Equal(t, "values while an upload may be under way", len(kept(t, s)), before)
		st.OK(t, Sweep(ctx, s, time.Now().AddDate(0, 0, 2)))
		c = st.Must(queue.Get(ctx, s, upload.Case))(t)
		if len(c.Attachments) == 0 {
			st.Equal(t, "values left", len(kept(t, s)), 0)
			continue
		}
		var saved bytes.Buffer
		st.OK(t, Copy(ctx, s, Ref{c.ID, c.Attachments[0].ID}, &saved))
		st.Equal(t, "it is whole", bytes.Equal(saved.Bytes(), scan), true)
	}
}

func TestADocumentIsSealedAndIsNotSavedWithAPartMissing(t *testing.T) {
	ctx, s, _, upload := withCase(t)
	c := st.Must(Add(ctx, s, upload))(t)
	values := kept(t, s)
	for _, value := range values {
		st.Equal(t, "plain text in "+value.Name, bytes.Contains(value.Body, []byte("scanned")), false)
	}
	st.Must(s.Swap(ctx, values[len(values)-1].Name, store.AnyVersion, nil))(t)
	var saved bytes.Buffer
	if err := Copy(ctx, s, Ref{c.ID, c.Attachments[0].ID}, &saved); !errors.Is(err, store.ErrDamaged) || saved.Len() > 0 {
		t.Errorf("wrote %d bytes, with %v", saved.Len(), err)
	}
}

func TestAHostileNameStaysAName(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë’s passport (1).pdf": "Zoë’s passport (1).pdf", "../../.bashrc": "bashrc", `C:\Windows\a.dll`: "a.dll",
		"..": "attachment", "": "attachment", "a\x1b[2J\n.txt": "a_[2J_.txt", "cod\u202efdp.exe": "cod_fdp.exe",
		"--force": "force", "a.txt:stream": "a.txt_stream",
		strings.Repeat("長", 500) + ".pdf": strings.Repeat("長", 47) + "…" + strings.Repeat("長", 8) + ".pdf",
	} {
		st.Equal(t, name, PlainName(name), want)
	}
}

func TestSavingReplacesNothing(t *testing.T) {
	folder := t.TempDir()
	writing := func(text string) func(io.Writer) error {
		return func(out io.Writer) error {
			_, err := io.WriteString(out, text)
			return err
		}
	}
	path := st.Must(SaveFile(folder, "../id.txt", writing("first")))(t)
	st.Equal(t, "the path", path, filepath.Join(folder, "id.txt"))
	_, err := SaveFile(path, "", writing("second"))
	st.Equal(t, "saving over it fails", err != nil, true)
	_, err = SaveFile(folder, "cut.txt", func(io.Writer) error { return errKilled })
	st.Equal(t, "the failure", err, errKilled)
	st.Equal(t, "the contents", string(st.Must(os.ReadFile(path))(t)), "first")
	st.Equal(t, "the files", len(st.Must(os.ReadDir(folder))(t)), 1)
}
