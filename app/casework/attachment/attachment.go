// Package attachment keeps the documents of cases, sealed and in parts.
// A case only lists them, so the queue never reads one.
//
// A document is stored in three steps: a claim that names its case, its parts, and the case's list. It is removed in
// the reverse order. So after a kill the case lists a whole document or none, and [Sweep] finds the rest by its claim.
package attachment

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/logs/audit"
	"namesake/app/serve/access"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

const (
	// MostBytes limits one document.
	MostBytes  = 10 << 20
	mostOfCase = 100
	// partBytes keeps each write far under what a cluster takes at once.
	partBytes = 512 << 10

	claimSpace = "attachment/"
	partSpace  = "attachment-part/"
)

// What can be wrong with a request.
var (
	ErrUnknown  = errors.New("the case has no such attachment")
	ErrTooLarge = queue.Refuse("an attachment may have %d MB at most", MostBytes>>20)
)

// Upload is a document for a case.
type Upload struct {
	Case string `json:"case_id"`
	// Version is that of the case as the caller saw it.
	Version  int64  `json:"version"`
	Name     string `json:"name"`
	Contents []byte `json:"contents"`
	Note     string `json:"note,omitempty"`
}

// Ref names an attachment.
type Ref struct {
	Case string `json:"case_id"`
	ID   string `json:"attachment_id"`
}

// Removal asks for an attachment to be removed.
type Removal struct {
	Ref
	// Version is that of the case as the caller saw it.
	Version int64  `json:"version"`
	Note    string `json:"note,omitempty"`
}

// Add attaches a document. It fails with store.ErrConflict if the case is no longer as the caller saw it.
func Add(ctx context.Context, s *store.Store, upload *Upload) (*queue.Case, error) {
	if len(upload.Contents) > MostBytes {
		return nil, ErrTooLarge
	}
	if err := decision.CheckNote(upload.Note); err != nil {
		return nil, access.Explain(err)
	}
	c, err := queue.GetAsSeen(ctx, s, upload.Case, upload.Version)
	if err != nil {
		return nil, err
	}
	if len(c.Attachments) >= mostOfCase {
		return nil, queue.Refuse("a case may have %d attachments at most", mostOfCase)
	}
	a := queue.Attachment{
		ID: store.NewID().String(), Name: PlainName(upload.Name), Size: len(upload.Contents), SHA256: hashOf(upload.Contents),
	}
	if err := write(ctx, s, c.ID, a.ID, upload.Contents); err != nil {
		return nil, err
	}
	err = c.Attach(ctx, s, a, upload.Note)
	// After any other failure the case may list the document after all, which Sweep will find out.
	if errors.Is(err, store.ErrConflict) {
		return nil, errors.Join(err, erase(ctx, s, a.ID, a.Size))
	}
	return c, err
}

// Copy audits that the caller is taking a document, and writes it. It writes nothing of one that is damaged.
func Copy(ctx context.Context, s *store.Store, ref Ref, out io.Writer) error {
	c, err := queue.GetOwn(ctx, s, ref.Case)
	if err != nil {
		return err
	}
	a, err := find(ctx, c, ref.ID)
	if err != nil {
		return err
	}
	contents, err := read(ctx, s, &a)
	if err != nil {
		return err
	}
	detail := "The attachment " + a.Name + " " + words.Labelled("of", c.Name)
	if err := audit.RecordOn(ctx, s, c.ID, audit.Export, detail); err != nil {
		return err
	}
	_, err = out.Write(contents)
	return err
}

// Remove takes a document from its case and from the store.
func Remove(ctx context.Context, s *store.Store, removal *Removal) (*queue.Case, error) {
	c, err := queue.GetAsSeen(ctx, s, removal.Case, removal.Version)
	if err != nil {
		return nil, err
	}
	a, err := find(ctx, c, removal.ID)
	if err != nil {
		return nil, err
	}
	if err := c.Permit(access.From(ctx), queue.Detach); err != nil {
		return nil, err
	}
	if err := c.Detach(ctx, s, a, removal.Note); err != nil {
		return nil, err
	}
	return c, erase(ctx, s, a.ID, a.Size)
}

// Sweep erases the documents whose cases are gone, and what a kill left of others.
func Sweep(ctx context.Context, s *store.Store, now time.Time) error {
	const longestUpload = 24 * time.Hour
	var unlisted []stored.AttachmentClaim
	for claim, err := range store.ReadAll[stored.AttachmentClaim](ctx, s, claimSpace) {
		if err != nil {
			return err
		}
		c, err := queue.Get(ctx, s, claim.Case)
		switch {
		case errors.Is(err, queue.ErrUnknown):
			unlisted = append(unlisted, claim)
		case err != nil:
			return err
		case placeOf(c, claim.ID) < 0 && now.Sub(claim.At.Read()) > longestUpload:
			unlisted = append(unlisted, claim)
		}
	}
	for _, claim := range unlisted {
		if err := erase(ctx, s, claim.ID, claim.Size); err != nil {
			return err
		}
	}
	return nil
}

func placeOf(c *queue.Case, id string) int {
	return slices.IndexFunc(c.Attachments, func(a queue.Attachment) bool { return a.ID == id })
}

// find passes over what the consortium's staff attached, unless the caller is one of them.
func find(ctx context.Context, c *queue.Case, id string) (queue.Attachment, error) {
	place := placeOf(c, id)
	if place < 0 || !c.Attachments[place].ByMember && !access.From(ctx).SeesAll() {
		return queue.Attachment{}, ErrUnknown
	}
	return c.Attachments[place], nil
}

func hashOf(contents []byte) string {
	sum := sha256.Sum256(contents)
	return hex.EncodeToString(sum[:])
}

func partNames(id string, size int) (names []string) {
	for part := 0; part*partBytes < size; part++ {
		names = append(names, fmt.Sprintf("%s%s/%d", partSpace, id, part))
	}
	return names
}

func write(ctx context.Context, s *store.Store, caseID, id string, contents []byte) error {
	claim := stored.AttachmentClaim{ID: id, Case: caseID, Size: len(contents), At: stored.TimeOf(time.Now())}
	if _, err := s.Swap(ctx, claimSpace+id, store.Absent, stored.Encode(&claim)); err != nil {
		return err
	}
	for i, name := range partNames(id, len(contents)) {
		part := contents[i*partBytes : min((i+1)*partBytes, len(contents))]
		if _, err := s.Swap(ctx, name, store.Absent, part); err != nil {
			return err
		}
	}
	return nil
}

func read(ctx context.Context, s *store.Store, a *queue.Attachment) ([]byte, error) {
	contents := make([]byte, 0, a.Size)
	for _, name := range partNames(a.ID, a.Size) {
		part, err := s.Value(ctx, name)
		if err != nil {
			return nil, err
		}
		contents = append(contents, part.Body...)
	}
	if hashOf(contents) != a.SHA256 {
		return nil, fmt.Errorf("%w: a part of the attachment is missing", store.ErrDamaged)
	}
	return contents, nil
}

func erase(ctx context.Context, s *store.Store, id string, size int) error {
	var parts store.Write
	for _, name := range partNames(id, size) {
		parts.Swaps = append(parts.Swaps, store.Swap{Name: name, Old: store.AnyVersion})
	}
	if _, err := s.Commit(ctx, parts); err != nil {
		return err
	}
	_, err := s.Swap(ctx, claimSpace+id, store.AnyVersion, nil)
	return err
}
