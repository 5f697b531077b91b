package protection

import (
	"context"
	"slices"

	"namesake/app/casework/recall"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/score"
	"namesake/store"
)

// Applied is what protections come to in one check.
type Applied struct {
	// Own are the applicant's, standing or not.
	Own []*Kept
	// Frozen are the records of everyone in the answer whose file is frozen, whether or not they are the applicant.
	Frozen []record.Ref
}

// bearing is how one protection bears on a check.
type bearing struct {
	// records are all that the check found of the consumer's.
	records []record.Ref
	// sure says that the applicant gives the consumer's identity, and possible that they may.
	sure, possible bool
}

// KeysBeyondForm find the protections of candidates whose tax IDs the form does not give, though all of their records
// be newer than the protections.
func KeysBeyondForm(t *identify.Trace) (sought []keys.Key) {
	for i := range min(len(t.People), len(t.Answer.Candidates)) {
		for _, member := range t.People[i].Members {
			read := &t.Records[member.Record].Read
			if read.TaxID.Digits == t.Applicant.Read.TaxID.Digits {
				continue
			}
			for _, key := range recall.ProtectionKeys(read) {
				if !slices.Contains(sought, key) {
					sought = append(sought, key)
				}
			}
		}
	}
	return sought
}

// Apply gives a ranked check the flags of some protections, and takes away those of banks' freezes that are lifted.
// It goes by the clock, whatever day the check is made as of.
func Apply(
	ctx context.Context, s *store.Store, scorer *score.Scorer, t *identify.Trace, ids []string,
) (Applied, error) {
	all, err := Read(ctx, s, ids)
	if err != nil {
		return Applied{}, err
	}
	var applied Applied
	var lifted []record.Ref
	bearings := make([]bearing, len(all))
	for i, k := range all {
		bearings[i] = consumerOf(k, t, scorer).bearing()
		lifted = append(lifted, k.setsAside(bearings[i].records)...)
	}
	a := &t.Answer
	applied.Frozen = frozenByBanks(a, lifted)
	a.Flags = slices.DeleteFunc(a.Flags, func(f answer.Flag) bool {
		stands := func(ref record.Ref) bool { return !slices.Contains(lifted, ref) }
		return f.Code == risk.Freeze && !slices.ContainsFunc(f.Records, stands)
	})
	for i, k := range all {
		b := bearings[i]
		if b.sure {
			applied.Own = append(applied.Own, k)
		}
		if k.State != Standing || k.Kind == Block {
			continue
		}
		if k.Kind == Freeze {
			applied.Frozen = append(applied.Frozen, b.records...)
		}
		if b.sure || b.possible {
			addFlag(a, k.flag(b))
		}
	}
	if len(all) > 0 {
		risk.Conclude(a)
	}
	return applied, nil
}

func (c *consumer) bearing() (b bearing) {
	t, ruledOut := c.trace, false
	isImpostor := slices.Contains(t.Answer.FlagCodes(), risk.Impostor)
	for i := range t.People {
		person := &t.People[i]
		theirs := readingsOf(t, person)
		if !c.is(theirs) {
			continue
		}
		b.records = append(b.records, refsOf(theirs)...)
		switch {
		case person.Verdict == answer.Match:
			b.sure = true
		case person.Verdict == answer.Review:
			var seen likeness
			seen.add(&person.Evidence.Comparison)
			b.possible = b.possible || seen.couldBeOnePerson()
		case person.Decided: // A protection is there to stop just whoever is ruled to be using its consumer's identity.
			ruledOut = true
			b.sure = b.sure || isImpostor || risk.ClaimsIdentity(&person.Evidence.Comparison)
		}
	}
	// The form is enough, so it holds when the consumer has no record left.
	b.sure = b.sure || !ruledOut && c.is([]*group.Reading{t.Applicant})
	return b
}

// setsAside returns those of the consumer's records on which a bank's own freeze does not count just now.
func (k *Kept) setsAside(theirs []record.Ref) []record.Ref {
	if k.State == Lifted {
		return theirs
	}
	return slices.DeleteFunc(slices.Clone(k.Carriers), func(ref record.Ref) bool { return !slices.Contains(theirs, ref) })
}

// frozenByBanks returns all the records of each candidate who has one that carries a freeze.
func frozenByBanks(a *answer.Answer, lifted []record.Ref) (frozen []record.Ref) {
	carries := func(r answer.Record) bool {
		return normalise.History(&r.Record).Frozen && !slices.Contains(lifted, r.Ref())
	}
	for i := range a.Candidates {
		records := a.Candidates[i].Records
		if !slices.ContainsFunc(records, carries) {
			continue
		}
		for j := range records {
			frozen = append(frozen, records[j].Ref())
		}
	}
	return frozen
}

func (k *Kept) flag(b bearing) answer.Flag {
	code, why := risk.FraudAlert, reason.FraudAlert
	switch k.Kind {
	case Freeze:
		code, why = risk.Freeze, reason.Freeze
	case ExtendedAlert:
		why = reason.ExtendedAlert
	case ActiveDutyAlert:
		why = reason.ActiveDutyAlert
	}
	flag := answer.Flag{
		Code: code, Level: answer.Hold, Confirmed: b.sure, Reason: reason.Reason{reason.Say(why)}, Records: b.records,
	}
	switch {
	case !b.sure:
		flag.Reason = append(flag.Reason, reason.Say(reason.IfSamePerson))
	case k.Phone != "": // The consumer gave it for banks to see.
		flag.Reason = append(flag.Reason, reason.Say(reason.CallBack, reason.Typed(k.Phone)))
	}
	return flag
}

// addFlag leaves an answer with one flag of a code. Where two are as sure, it says what both do.
func addFlag(a *answer.Answer, flag answer.Flag) {
	place := slices.IndexFunc(a.Flags, func(f answer.Flag) bool { return f.Code == flag.Code })
	if place < 0 {
		a.Flags = append(a.Flags, flag)
		return
	}
	old := &a.Flags[place]
	if !flag.Confirmed {
		return
	}
	if !old.Confirmed {
		*old = flag
		return
	}
	for _, phrase := range flag.Reason {
		if !slices.ContainsFunc(old.Reason, func(said reason.Phrase) bool { return said.String() == phrase.String() }) {
			old.Reason = append(old.Reason, phrase)
		}
	}
}
