// Package marks counts the errors of answers whose truth is known, one (applicant, record) pair at a time.
package marks

import (
	"slices"

	"namesake/matching/answer"
	"namesake/matching/record"
)

// Truth says which records are an applicant's own.
type Truth struct {
	// Kind sorts applicants for the report, such as "twin". It may be empty.
	Kind string `json:"kind,omitempty"`
	// Own may leave out sources where record IDs are unique without them.
	Own []record.Ref `json:"own"`
}

// Owns reports whether a record is the applicant's.
func (t *Truth) Owns(ref record.Ref) bool {
	return slices.ContainsFunc(t.Own, func(own record.Ref) bool {
		return own == ref || own.Source == "" && (own.ID == ref.ID || own.ID == ref.String())
	})
}

// Tally holds the marks of some applicants.
type Tally struct {
	Applicants int `json:"applicants"`
	// Own is how many records are the applicants' own.
	Own int `json:"own"`
	// Wrong records are someone else's, and were called a match.
	Wrong int `json:"wrong"`
	// Missed records are the applicant's own, and were not called a match.
	Missed int `json:"missed"`
	// Unseen records were missed, and not even put up for review.
	Unseen int `json:"unseen"`
	// Reviews is how many applicants have a candidate under review.
	Reviews int `json:"reviews"`
}

// Add marks one answer.
func (n *Tally) Add(a *answer.Answer, truth *Truth) {
	matched, seen, review := 0, 0, false
	for _, candidate := range a.Candidates {
		review = review || candidate.Verdict == answer.Review
		for i := range candidate.Records {
			switch own := truth.Owns(candidate.Records[i].Ref()); {
			case candidate.Verdict == answer.Match && own:
				matched++
			case candidate.Verdict == answer.Match:
				n.Wrong++
			case candidate.Verdict == answer.Review && own:
				seen++
			}
		}
	}
	n.Applicants++
	n.Own += len(truth.Own)
	n.Missed += len(truth.Own) - matched
	n.Unseen += len(truth.Own) - matched - seen
	if review {
		n.Reviews++
	}
}

// Merge adds the marks of other applicants.
func (n *Tally) Merge(other Tally) {
	n.Applicants += other.Applicants
	n.Own += other.Own
	n.Wrong += other.Wrong
	n.Missed += other.Missed
	n.Unseen += other.Unseen
	n.Reviews += other.Reviews
}

// Errors is wrong plus missed.
func (n *Tally) Errors() int { return n.Wrong + n.Missed }

// Precision is the share of matched records that are right.
func (n *Tally) Precision() float64 { return ratio(n.Own-n.Missed, n.Own-n.Missed+n.Wrong) }

// Recall is the share of own records that were matched.
func (n *Tally) Recall() float64 { return ratio(n.Own-n.Missed, n.Own) }

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 1
	}
	return float64(part) / float64(whole)
}

// Band holds the candidates whose scores lie in one range.
type Band struct {
	From       float64 `json:"from"`
	Candidates int     `json:"candidates"`
	// Expected is the sum of their scores: how many would be right if scores mean what they say.
	Expected float64 `json:"expected"`
	Right    int     `json:"right"`
}

// Report marks a whole file of applicants.
type Report struct {
	All    Tally             `json:"all"`
	ByKind map[string]*Tally `json:"by_kind"`
	Bands  []Band            `json:"bands"`
}

// NewReport starts an empty report.
func NewReport() *Report {
	r := &Report{ByKind: map[string]*Tally{}}
	for _, from := range []float64{0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.97, 0.999} {
		r.Bands = append(r.Bands, Band{From: from})
	}
	return r
}

// Add marks one answer.
func (r *Report) Add(a *answer.Answer, truth *Truth) {
	r.All.Add(a, truth)
	if truth.Kind != "" {
		if r.ByKind[truth.Kind] == nil {
			r.ByKind[truth.Kind] = &Tally{}
		}
		r.ByKind[truth.Kind].Add(a, truth)
	}
	for _, candidate := range a.Candidates {
		band := &r.Bands[0]
		for i := range r.Bands {
			if candidate.Score >= r.Bands[i].From {
				band = &r.Bands[i]
			}
		}
		band.Candidates++
		band.Expected += candidate.Score
		if truth.Owns(candidate.Records[0].Ref()) {
			band.Right++
		}
	}
}
