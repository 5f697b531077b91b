// Package identify takes an applicant through both stages to an answer:
//
//	normalise -> keys -> search -> second look -> compare, group and score -> flags
package identify

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/explain"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/matching/score"
	"namesake/matching/watchlist"
	"namesake/store"
)

// An answer shows the closest few of the people who are not the applicant, and any that a flag points to.
const differentShown = 3

// Matcher checks applicants under one rule set. It is safe for concurrent use.
type Matcher struct {
	rules       *rules.Set
	scorer      *score.Scorer
	names       *names.Book
	boosts      [keys.KindLimit]float64
	lists       []*watchlist.List
	fingerprint func() string
	// keepsChoices is set by KeepingChoices.
	keepsChoices bool
	// today is set by Reporting.
	today time.Time
	// bank is set by KeptTo.
	bank string
}

// New prepares a valid rule set, and more nicknames as pairs of a name and its alias.
func New(set *rules.Set, aliases [][2]string) *Matcher {
	m := &Matcher{rules: set, scorer: score.New(set), names: names.Builtin(), fingerprint: sync.OnceValue(set.Fingerprint)}
	for _, kind := range keys.BoostedKinds() {
		m.boosts[kind] = set.Search.Boosts[kind.String()]
	}
	if len(aliases) > 0 {
		folded := make([][2]string, len(aliases))
		for i, pair := range aliases {
			folded[i] = [2]string{strings.Join(normalise.Words(pair[0]), ""), strings.Join(normalise.Words(pair[1]), "")}
		}
		m.names = m.names.With(folded)
	}
	return m
}

// Screening returns a matcher that also screens applicants against some watchlists.
func (m *Matcher) Screening(lists []*watchlist.List) *Matcher {
	screening := *m
	screening.lists = lists
	return &screening
}

// Reporting returns a matcher that flags nothing which is too old to report on a day, whatever day it checks as of.
func (m *Matcher) Reporting(today time.Time) *Matcher {
	reporting := *m
	reporting.today = today
	return &reporting
}

// Scorer returns the scorer of the matcher's rule set.
func (m *Matcher) Scorer() *score.Scorer { return m.scorer }

// Limits returns those of the flags in the matcher's rule set.
func (m *Matcher) Limits() *rules.Flags { return &m.rules.Flags }

// Fingerprint returns that of the matcher's rule set.
func (m *Matcher) Fingerprint() string { return m.fingerprint() }

// Names returns the nicknames that the matcher knows.
func (m *Matcher) Names() *names.Book { return m.names }

// Trace is a check's own working, step by step, and its answer.
type Trace struct {
	// Input holds the applicant and the records that went on to stage 2.
	group.Input
	// Cleared holds, by their IDs, the watchlist entries that a person has decided are not the applicant.
	Cleared map[string]*answer.DecisionSummary
	// Lookups are the keys that were sought, in order.
	Lookups []Lookup
	// Found is every record under those keys, whether or not it went on.
	Found []Found
	// Comparer holds the census of what the search saw.
	Comparer compare.Comparer
	// People are all that the records were grouped into; the answer shows those that matter.
	People []group.Person
	Answer answer.Answer

	asOf            time.Time
	documentExpires normalise.Date
	scanned         *normalise.Identity
	choices         choices
}

// Run checks one applicant, judging account history as of a day. Only the store can make it fail.
func (m *Matcher) Run(
	ctx context.Context, from store.Search, applicant *record.Applicant, asOf time.Time,
) (*Trace, error) {
	began := time.Now()
	t, err := m.Search(ctx, from, applicant, asOf)
	if err != nil || t.Answer.Error != "" {
		return t, err
	}
	searched := time.Now()
	m.Rank(t, asOf)
	t.Answer.Timings = answer.Timings{
		Search: milliseconds(searched.Sub(began)),
		Rank:   milliseconds(time.Since(searched)),
		Total:  milliseconds(time.Since(began)),
	}
	return t, nil
}

// RunRecord checks a record on file, which counts as the applicant's own whatever the odds.
func (m *Matcher) RunRecord(ctx context.Context, from store.Search, r *record.Record, asOf time.Time) (*Trace, error) {
	t, err := m.Search(ctx, from, &record.Applicant{Identity: r.Identity}, asOf)
	if err == nil && t.Answer.Error == "" {
		t.Answer.Gaps = nil // A record is no form that could be corrected.
		t.Constraints = append(t.Constraints, group.Constraint{A: group.Applicant, B: t.Include(r), Same: true})
		m.Rank(t, asOf)
	}
	return t, err
}

// Search is stage 1 alone. Unless the trace's answer has an Error, it is ready to Rank.
func (m *Matcher) Search(
	ctx context.Context, from store.Search, applicant *record.Applicant, asOf time.Time,
) (*Trace, error) {
	t := &Trace{Comparer: compare.Comparer{Names: m.names, Census: compare.NewCensus(from.Size())}}
	t.Applicant = group.NewReading(&record.Record{Identity: applicant.Identity})
	t.Applicant.Read.ForgetUnborn(asOf)
	t.Answer, t.asOf = newAnswer(applicant, asOf), asOf
	if applicant.Scanned.IsTooLong() {
		t.Answer.Error = "the scanned document holds more than any ID can"
		return t, nil
	}
	t.readDocument(applicant)
	// A listed name such as MS-13 may read as no name at all.
	if blank(&t.Applicant.Read) && m.screen(t).Status != answer.HasHits {
		t.Answer.Error = "nothing to search by: give a name, a tax ID, a phone, an email or an address"
		return t, nil
	}
	s := search{Matcher: m, Trace: t, from: Within(from, m.bank)}
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	return t, nil
}

// readDocument goes by a scan's own expiry if that is the sooner, whatever has been typed over it.
func (t *Trace) readDocument(applicant *record.Applicant) {
	t.documentExpires, _ = normalise.DocumentExpiry(applicant) // The answer has a gap if it can't be read.
	if applicant.Scanned == nil {
		return
	}
	t.scanned = new(normalise.Of(&applicant.Scanned.Identity))
	printed, _ := normalise.DocumentExpiry(&record.Applicant{DocumentExpires: applicant.Scanned.Expires})
	if printed.Known() && (!t.documentExpires.Known() || printed.Compare(t.documentExpires) < 0) {
		t.documentExpires = printed
	}
}

// Rank is stage 2. Called again on a trace, under other rules or with other decisions, it answers anew without
// a search.
func (m *Matcher) Rank(t *Trace, asOf time.Time) {
	t.People = group.People(&t.Input, &t.Comparer, m.scorer)
	a := &t.Answer
	a.Rules, a.Verdict = m.rules.Name, m.verdict(t)
	a.IsCompany, a.Age = compare.IsCompany(&t.Applicant.Read), risk.Age(&t.Applicant.Read, asOf)
	a.Flags = risk.Flags(m.Facts(t, asOf))
	a.Watchlist = m.screen(t)
	a.Watchlist.Clear(t.Cleared)
	a.Flags = append(a.Flags, risk.Screened(a.Watchlist.Hits)...)
	a.Candidates = make([]answer.Candidate, 0, min(len(t.People), differentShown+1))
	different := 0
	for i := range t.People {
		person := &t.People[i]
		if i >= mostReviewed && person.Verdict == answer.Review {
			continue
		}
		if person.Verdict == answer.Different && !person.Decided && !t.flagged(person) {
			different++
			if different > differentShown || !notable(person) {
				continue
			}
		}
		a.Candidates = append(a.Candidates, m.Explain(t, person))
	}
	t.noteGaps()
	t.noteTooManyRecords()
	risk.Conclude(a)
}

// Explain returns one person of a ranked trace as a candidate.
func (m *Matcher) Explain(t *Trace, person *group.Person) answer.Candidate {
	return explain.Candidate(&t.Input, person, m.scorer, t.Comparer.Census.Records, t.asOf)
}

// Facts returns what the flags of a ranked trace are raised from.
func (m *Matcher) Facts(t *Trace, asOf time.Time) *risk.Facts {
	return &risk.Facts{
		Input: &t.Input, People: t.People, Census: &t.Comparer.Census, Unread: t.unread(), Limits: &m.rules.Flags, AsOf: asOf,
		Verdict: t.Answer.Verdict, DocumentExpires: t.documentExpires, Scanned: t.scanned, Names: m.names,
		Today: m.today,
	}
}

func (m *Matcher) screen(t *Trace) answer.Screening {
	return m.Screener().Screen(&t.Applicant.Written.Identity, &t.Applicant.Read)
}

// Screener returns what screens the matcher's applicants.
func (m *Matcher) Screener() *watchlist.Screener {
	return &watchlist.Screener{Lists: m.lists, Limits: m.rules.Watchlist, Names: m.names}
}

// ScreenRecord screens a record as a check on that day would, and reads no more of it than that takes.
func ScreenRecord(sweep *watchlist.Sweep, r *record.Record, today time.Time) []answer.Hit {
	written := r.Identity
	written.Addresses, written.Phones, written.Emails = nil, nil, nil
	read := normalise.Of(&written)
	read.ForgetUnborn(today)
	return sweep.Screen(&written, &read).Hits
}

// hasUnreadHistory looks at whoever is or may be the applicant.
func (t *Trace) hasUnreadHistory() bool {
	unread := func(m group.Member) bool { return normalise.HasUnreadHistory(t.Records[m.Record].Written) }
	return slices.ContainsFunc(t.People, func(p group.Person) bool {
		return p.Verdict != answer.Different && slices.ContainsFunc(p.Members, unread)
	})
}

// notable reports whether someone who is not the applicant has enough in common to be worth a look.
func notable(person *group.Person) bool {
	c := &person.Evidence.Comparison
	agrees := func(field compare.Field) bool { return c[field].Level.Agrees() }
	return agrees(compare.LastName) || agrees(compare.Company) || agrees(compare.Address) ||
		slices.ContainsFunc(compare.Sharable, func(field compare.Field) bool { return c[field].Level == compare.Same }) ||
		agrees(compare.FirstName) && agrees(compare.BirthDate)
}

// flagged reports whether a flag points to the person. A crowd is listed in its flag alone.
func (t *Trace) flagged(person *group.Person) bool {
	return slices.ContainsFunc(t.Answer.Flags, func(flag answer.Flag) bool {
		return flag.Code != risk.CrowdedContact && slices.ContainsFunc(person.Members, func(m group.Member) bool {
			return slices.Contains(flag.Records, t.Records[m.Record].Written.Ref())
		})
	})
}

func blank(id *normalise.Identity) bool {
	values := len(id.Names) + len(id.Companies) + len(id.Addresses)
	return values == 0 && !id.HasPlainValues() && !id.Born.Known() && id.TaxID.Kind == normalise.NoTaxID
}

func milliseconds(d time.Duration) float64 { return math.Round(float64(d)/1e3) / 1e3 }
