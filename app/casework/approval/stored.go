package approval

import (
	"context"

	"namesake/app/byid"
	"namesake/app/casework/decision"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

const (
	space    = "approval/"
	idLength = 12
)

func (k *kept) swap() store.Swap {
	r := &k.Request
	change := stored.ProposedChange{
		Matter: stored.Matter{
			Inquiry: r.Inquiry, Record: stored.Ref(r.Record), Records: stored.RefsOf(r.Records), Entry: r.Entry,
		},
		Ruling: string(r.Ruling), Case: r.Case, Seen: r.Seen,
		Decision: k.Decision, Outcome: string(k.Outcome), Rules: k.NewRules, InUse: k.OldRules, Builtin: k.Builtin,
	}
	return store.Swap{Name: space + k.ID, Old: k.version, Body: stored.Encode(&stored.Proposal{
		ID: k.ID, Kind: string(k.Kind), State: string(k.State), By: stored.Caller(k.proposer.Caller),
		Role: string(k.proposer.Role), At: stored.TimeOf(k.At), Says: k.Says, Note: k.Note, Holds: k.Holds,
		Case: k.Case, Inquiry: k.Inquiry, Record: stored.Ref(k.Record), Basis: k.Basis, Change: change,
		Claimed: stored.TimeOf(k.claimed), SettledBy: k.SettledBy, SettledAt: stored.TimeOf(k.SettledAt), Reply: k.Reply,
		SettledByMember: k.SettledByMember,
	})}
}

func keptFrom(value store.Value) (*kept, error) {
	var p stored.Proposal
	err := stored.Decode(value.Body, &p)
	c, m := &p.Change, &p.Change.Matter
	k := &kept{version: value.Version, claimed: p.Claimed.Read()}
	k.Proposal = Proposal{
		ID: p.ID, Kind: Kind(p.Kind), State: State(p.State), At: p.At.Read(), Says: p.Says, Note: p.Note, Holds: p.Holds,
		Case: p.Case, Inquiry: p.Inquiry, Record: record.Ref(p.Record),
		SettledBy: p.SettledBy, SettledAt: p.SettledAt.Read(), Reply: p.Reply, SettledByMember: p.SettledByMember,
	}
	request := decision.Request{
		Matter: decision.Matter{
			Inquiry: m.Inquiry, Record: record.Ref(m.Record), Records: stored.ReadRefs(m.Records), Entry: m.Entry,
		},
		Ruling: answer.Ruling(c.Ruling), Note: p.Note, Case: c.Case, Seen: c.Seen,
	}
	k.Change = Change{
		Request: request, Decision: c.Decision, Outcome: answer.Outcome(c.Outcome), NewRules: c.Rules, OldRules: c.InUse,
		Builtin: c.Builtin,
	}
	k.Basis = p.Basis
	k.setProposer(caller.Caller(p.By), access.Role(p.Role))
	return k, err
}

func (k *kept) setProposer(who caller.Caller, role access.Role) {
	k.proposer, k.By = access.Grant{Caller: who, Role: role}, who.User
	if !k.proposer.SeesAll() {
		k.Bank = who.Bank
	}
}

// read returns a proposal that the caller may see, or ErrUnknown.
func read(ctx context.Context, s *store.Store, id string) (*kept, error) {
	value, err := byid.Read(ctx, s, space, id, ErrUnknown)
	if err != nil {
		return nil, err
	}
	k, err := keptFrom(value)
	if err == nil && !k.isShownTo(access.From(ctx)) {
		return nil, ErrUnknown
	}
	return k, err
}

func (k *kept) isShownTo(grant *access.Grant) bool {
	return grant.Reaches(k.Bank) && !k.isPastKeeping()
}
