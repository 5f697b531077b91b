package approval

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
)

// approving is the key of the proposal that a context is carrying out.
type approving struct{}

// Require returns nil if a change may be made now. Otherwise it keeps the change as a proposal, and returns a
// [Waiting]. Call it for a change that turns out to lift no hold as well, since an approval must notice that.
func Require(ctx context.Context, s *store.Store, draft Draft) error {
	if approved, isApproved := ctx.Value(approving{}).(*kept); isApproved {
		if draft.Kind != approved.Kind || draft.Basis != approved.Basis || !slices.Equal(draft.Holds, approved.Holds) {
			return ErrOutdated
		}
		return nil
	}
	if draft.Kind != UseRules && len(draft.Holds) == 0 {
		return nil
	}
	if shared, err := IsShared(ctx, s); err != nil || !shared {
		return err
	}
	return propose(ctx, s, draft)
}

func propose(ctx context.Context, s *store.Store, draft Draft) error {
	who, err := caller.From(ctx)
	if err := errors.Join(err, decision.CheckNote(draft.Note)); err != nil {
		return err
	}
	k := &kept{Draft: draft}
	k.ID = strings.ToLower(rand.Text()[:idLength])
	k.State, k.At, k.Note = Pending, time.Now(), strings.TrimSpace(draft.Note)
	k.setProposer(who, access.From(ctx).Role)
	for other, err := range all(ctx, s) {
		if err != nil {
			return err
		}
		if other.repeats(k) {
			return &Waiting{other.ID}
		}
	}
	if _, err := audit.Swap(ctx, s, k.event("Proposed", k.Note), k.swap()); err != nil {
		return err
	}
	if err := k.tellCase(ctx, s, queue.Proposed, k.Note); err != nil {
		return err
	}
	return &Waiting{k.ID}
}

// repeats reports whether a proposal that still waits is the same as a new one, as when a request is sent twice.
func (k *kept) repeats(fresh *kept) bool {
	isSame := k.Basis == fresh.Basis && k.Says == fresh.Says && k.Note == fresh.Note
	return isSame && k.State == Pending && !k.isPastKeeping() && k.proposer.Caller == fresh.proposer.Caller
}

func (k *kept) event(what, note string) audit.Event {
	detail := what + " (" + k.ID + "): " + k.Says + " " + k.Effect()
	if note != "" {
		detail = strings.TrimSpace(detail) + " Note: " + note
	}
	event := audit.Event{Action: audit.Approval, Detail: strings.TrimSpace(detail), Subject: k.Case}
	if k.Case == "" {
		event.Subject = k.Inquiry
	}
	return event
}

// tellCase adds to the history of the proposal's case, if it has one. The sentence in Says is left out, since the
// case's own bank reads its history, and a ruling may name other banks' records.
func (k *kept) tellCase(ctx context.Context, s *store.Store, action queue.Action, note string) error {
	if k.Case == "" {
		return nil
	}
	how := map[Kind]string{
		Decide: "a ruling", Undo: "undoing a decision", CloseCase: `closing the case as "` + k.Outcome.String() + `"`,
	}[k.Kind]
	said := k.By + "'s proposal to lift " + decision.HoldsInWords(k.Holds) + " by " + how + ". " + note
	return queue.AddToHistory(ctx, s, k.Case, action, decision.ShortenNote(said))
}
