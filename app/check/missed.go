package check

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"

	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/store"
)

// missedFlag is a velocity flag that an application would have had, if all that came before it had been known.
type missedFlag struct {
	application *recall.Application
	flag        *answer.Flag
}

// missedSince returns what was missed, by an application that a replica answered and by those made after it.
func (a *applicant) missedSince(sent *recall.Application) []missedFlag {
	return a.missedAmong(a.own, func(other *recall.Application) bool { return !sent.Follows(&other.Occasion) })
}

// missedAfter returns what the applications made after a late one missed.
func (a *applicant) missedAfter(late *recall.Application, others []*recall.Application) []missedFlag {
	window, bank := risk.VelocityWindow(answer.None, a.limits()), late.BankKey()
	affected := func(other *recall.Application) bool {
		return other.Follows(&late.Occasion) && other.Within(window, &late.Occasion) && other.BankKey() != bank
	}
	if !slices.ContainsFunc(others, affected) {
		return nil
	}
	return a.missedAmong(append(slices.Clip(others), late), affected)
}

// missedAmong judges the chosen applications again, each by all that came before it.
// Of the checks at one bank on one day, the latest stands for all.
func (a *applicant) missedAmong(
	all []*recall.Application, chosen func(*recall.Application) bool,
) (missed []missedFlag) {
	all = slices.SortedFunc(slices.Values(all), func(one, other *recall.Application) int {
		return one.Compare(&other.Occasion)
	})
	latest, told := map[string]int{}, map[string]answer.Risk{}
	for i, one := range all {
		if !chosen(one) {
			continue
		}
		day := one.BankDay()
		latest[day] = i
		if one.Velocity.Rank() > told[day].Rank() {
			told[day] = one.Velocity
		}
	}
	for day, i := range latest {
		if told[day] == answer.High {
			continue
		}
		// Reading only what could make it worse keeps a long history cheap.
		one, window := all[i], risk.VelocityWindow(told[day], a.limits())
		from := sort.Search(i, func(j int) bool { return one.Within(window, &all[j].Occasion) })
		flag := a.velocity(&one.Occasion, all[from:i], one.Follows)
		if flag != nil && flag.Level.Rank() > told[day].Rank() {
			missed = append(missed, missedFlag{one, flag})
		}
	}
	return missed
}

// openCases puts each application that missed a flag before an investigator. Doing so twice changes nothing more.
func openCases(ctx context.Context, s *store.Store, missed []missedFlag) error {
	var late []queue.LateFlag
	var applications []recall.Application
	for _, m := range worstOfEach(missed) {
		in, err := inquiry.Get(ctx, s, m.application.Inquiry)
		if errors.Is(err, inquiry.ErrUnknown) { // it is past keeping
			continue
		}
		if err != nil {
			return err
		}
		if wasTold(&in.Answer, m.flag) { // An application from before an upgrade does not say.
			continue
		}
		caseID := cmp.Or(m.application.Case, in.ApplicationInquiry())
		late = append(late, queue.LateFlag{Case: caseID, Inquiry: in, Flag: *m.flag})
		applications = append(applications, *m.application)
	}
	if err := queue.AddLateFlags(ctx, s, late); err != nil {
		return err
	}
	// The notes go last, so that after a failure the next check finds the same flags missed.
	notes := make([]store.Note, len(applications))
	for i := range applications {
		a := &applications[i]
		a.Velocity, a.Case, a.Urgency = late[i].Flag.Level, late[i].Case, max(a.Urgency, late[i].Urgency())
		notes[i] = a.Note()
	}
	_, err := s.Commit(ctx, store.Write{Notes: notes})
	return err
}

// worstOfEach keeps one flag for each application.
func worstOfEach(missed []missedFlag) []missedFlag {
	slices.SortFunc(missed, func(a, b missedFlag) int {
		worstFirst := cmp.Compare(b.flag.Level.Rank(), a.flag.Level.Rank())
		return cmp.Or(cmp.Compare(a.application.Inquiry, b.application.Inquiry), worstFirst)
	})
	return slices.CompactFunc(missed, func(a, b missedFlag) bool { return a.application.Inquiry == b.application.Inquiry })
}

func wasTold(a *answer.Answer, flag *answer.Flag) bool {
	return slices.ContainsFunc(a.Flags, func(f answer.Flag) bool {
		return f.Code == flag.Code && f.Level.Rank() >= flag.Level.Rank()
	})
}
