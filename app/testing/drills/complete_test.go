package drills

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/store"
	"namesake/store/cluster"
	"namesake/store/local"
	"namesake/store/memory"
	"namesake/store/replica"
	st "namesake/store/storetest"
)

// oracle knows every record on file, and compares a form with each. Among so few names it also wants some
// strangers with three or four values nearly the same and none exactly, whom no key is meant to find.
type oracle map[record.Ref]*group.Reading

// judge returns how many records would be a match or a review, and those that a search should have passed to
// stage 2 and did not.
func (o oracle) judge(matcher *identify.Matcher, t *identify.Trace) (wanted int, lost []record.Identity) {
	found := map[record.Ref]bool{}
	for _, entry := range t.Records {
		found[entry.Written.Ref()] = true
	}
	matched := false
	var lostBySlips []record.Identity
	for ref, entry := range o {
		c := t.Comparer.Identities(&t.Applicant.Read, &entry.Read)
		verdict := matcher.Scorer().Verdict(matcher.Scorer().Judge(&c, t.Comparer.Census.Records))
		if verdict == answer.Different {
			continue
		}
		wanted++
		matched = matched || verdict == answer.Match
		switch {
		case found[ref]:
		case sharesAValue(&c) || sharesAKey(t, entry):
			lost = append(lost, entry.Written.Identity)
		case t.Applicant.Read.Born.Known() && hasTwoSlips(&c, t.Applicant.Read.Born, entry.Read.Born):
			lostBySlips = append(lostBySlips, entry.Written.Identity)
		}
	}
	if !matched {
		lost = append(lost, lostBySlips...)
	}
	return wanted, lost
}

// sharesAValue and hasTwoSlips are the manual's promise of what a search finds, in words that know no key.
func sharesAValue(c *compare.Comparison) bool {
	same := func(field compare.Field) bool { return c[field].Level == compare.Same }
	return same(compare.TaxID) || same(compare.Phone) || same(compare.Address) || same(compare.Company) ||
		same(compare.FirstName) && same(compare.LastName) ||
		same(compare.BirthDate) && (same(compare.FirstName) || same(compare.LastName))
}

func hasTwoSlips(c *compare.Comparison, typed, onFile normalise.Date) bool {
	first, last := c[compare.FirstName].Level, c[compare.LastName].Level
	nameSlipped := first == compare.Same && last == compare.OneTypo || first == compare.OneTypo && last == compare.Same
	sameYear, sameMonth, sameDay := typed.Year == onFile.Year, typed.Month == onFile.Month, typed.Day == onFile.Day
	nearYear := max(typed.Year-onFile.Year, onFile.Year-typed.Year) <= 10
	return nameSlipped && (!onFile.Known() || sameYear && (sameMonth || sameDay) || nearYear && sameMonth && sameDay)
}

func sharesAKey(t *identify.Trace, entry *group.Reading) bool {
	filed := keys.Filed(nil, &entry.Read)
	return slices.ContainsFunc(t.Lookups, func(l identify.Lookup) bool { return slices.Contains(filed, l.Key) })
}

func TestTheSearchIsCompleteOnOneMachine(t *testing.T) {
	for seed := range uint64(2) {
		stores := map[string]*store.Store{
			"memory": memory.Store(),
			"local":  st.Open(t, st.Must(local.Open(t.TempDir(), true))(t)),
		}
		searchIsComplete(t, seed, stores, nil, 120)
	}
}

func searchIsCompleteOnACluster(t *testing.T, address string) {
	parsed := st.Must(cluster.ParseAddress(address))(t)
	backend := st.Must(cluster.Open(t.Context(), parsed, cluster.Options{Create: true}))(t)
	source := st.Open(t, backend)
	folder := st.Must(local.Open(t.TempDir(), true))(t)
	copied := st.Must(replica.Make(t.Context(), folder, address, source.Manifest()))(t)
	follower := st.Must(replica.Follow(t.Context(), copied, source))(t)
	stores := map[string]*store.Store{"memory": memory.Store(), "cluster": source}
	searchIsComplete(t, 9, stores, func() *store.Store {
		st.Must(follower.Sync(t.Context()))(t)
		return source.On(copied)
	}, 40)
	st.OK(t, copied.Close())
}

// searchIsComplete loads, updates and deletes in each store. Then all must give the same answers, and those must
// lose nothing. A replica, if there is one, follows the changes.
func searchIsComplete(
	t *testing.T, seed uint64, stores map[string]*store.Store, synced func() *store.Store, applicants int,
) {
	world, all := newSkewed(seed, 2500), oracle{}
	put := func(records []record.Record) {
		for _, s := range stores {
			st.Put(t, s, records...)
		}
		for i := range records {
			all[records[i].Ref()] = group.NewReading(&records[i])
		}
	}
	records := world.records()
	put(records)
	if synced != nil {
		synced()
	}
	var replaced []record.Record
	var deleted []store.Deletion
	for id := range records {
		switch {
		case id < 32 || world.chance(5): // The first customer keeps one account of 33.
			deleted = append(deleted, store.Deletion{Ref: records[id].Ref()})
			delete(all, records[id].Ref())
		case world.chance(5):
			replaced = append(replaced, world.record(id, new(pick(world, world.people))))
		}
	}
	put(replaced)
	for _, s := range stores {
		st.OK(t, s.Delete(t.Context(), deleted))
	}
	if synced != nil {
		stores["replica"] = synced()
	}

	usual := st.Must(rules.Builtin(rules.Default))(t)
	narrow := usual.Clone()
	narrow.Search.Cap, narrow.Search.Net, narrow.Search.ReadLimit = 5, 2, 900
	matchers := []*identify.Matcher{identify.New(usual, nil), identify.New(narrow, nil)}
	verdicts, compared := map[answer.Verdict]int{}, 0
	for i, applicant := range world.applicants(applicants) {
		matcher, what := matchers[i/4%2], fmt.Sprintf("seed %d, applicant %v", seed, applicant.Identity)
		trace := traceOf(t, matcher, stores["memory"], &applicant)
		for name, s := range stores {
			if name != "memory" {
				st.Equal(t, what+", the answer of the "+name, asJSON(t, traceOf(t, matcher, s, &applicant)), asJSON(t, trace))
			}
		}
		verdicts[trace.Answer.Verdict]++
		if trace.Answer.HasGap(answer.SearchIncomplete, answer.TooManyRecords) {
			continue
		}
		wanted, lost := all.judge(matcher, trace)
		st.Equal(t, what+", lost under the verdict "+string(trace.Answer.Verdict), lost, []record.Identity(nil))
		compared += wanted
	}
	// A search that always gave up would lose nothing either.
	if verdicts[answer.TooBroad] > applicants/5 || verdicts[answer.NoFile] == 0 || compared < applicants {
		t.Errorf("seed %d proves little: the verdicts are %v, and the oracle wanted %d records", seed, verdicts, compared)
	}
}

func asJSON(t *testing.T, trace *identify.Trace) string {
	said := trace.Answer
	said.Timings = answer.Timings{}
	return string(st.Must(json.Marshal(said))(t))
}

func traceOf(t *testing.T, matcher *identify.Matcher, s *store.Store, applicant *record.Applicant) *identify.Trace {
	search := st.Must(s.Search(t.Context()))(t)
	defer func() { st.OK(t, search.Close()) }()
	return st.Must(matcher.Run(t.Context(), search, applicant, today))(t)
}
