package stored

import (
	"namesake/matching/answer"
	"namesake/matching/reason"
)

// Answer is an answer.Answer that has no error, less the timings and ID that its inquiry holds.
type Answer struct {
	ApplicantID string      `cbor:"1,keyasint,omitempty"`
	Verdict     string      `cbor:"3,keyasint,omitempty"`
	Risk        string      `cbor:"4,keyasint,omitempty"`
	NextStep    string      `cbor:"5,keyasint,omitempty"`
	Flags       []Flag      `cbor:"6,keyasint,omitempty"`
	Candidates  []Candidate `cbor:"7,keyasint,omitempty"`
	Watchlist   Screening   `cbor:"8,keyasint,omitempty"`
	Problems    []Problem   `cbor:"9,keyasint,omitempty"`
	Rules       string      `cbor:"10,keyasint,omitempty"`
	Caveats     []string    `cbor:"13,keyasint,omitempty"`
	Gaps        []Gap       `cbor:"14,keyasint,omitempty"`
	ClosedCase  *ClosedCase `cbor:"15,keyasint,omitempty"`
	Age         *int        `cbor:"16,keyasint,omitempty"`
	IsCompany   bool        `cbor:"17,keyasint,omitempty"`
}

// AnswerOf returns the stored form of an answer.
func AnswerOf(a *answer.Answer) Answer {
	return Answer{
		ApplicantID: a.ApplicantID, Verdict: string(a.Verdict), Risk: string(a.Risk), NextStep: a.NextStep,
		Flags: Each(a.Flags, flagOf), Candidates: Each(a.Candidates, candidateOf), Watchlist: screeningOf(&a.Watchlist),
		Problems: problemsOf(a.Problems), Rules: a.Rules, Caveats: a.Caveats, Gaps: Each(a.Gaps, GapOf),
		ClosedCase: ifAny(a.ClosedCase, closedCaseOf), Age: a.Age, IsCompany: a.IsCompany,
	}
}

// Read undoes AnswerOf.
func (a *Answer) Read() answer.Answer {
	return answer.Answer{
		ApplicantID: a.ApplicantID, Verdict: answer.Verdict(a.Verdict), Risk: answer.Risk(a.Risk), NextStep: a.NextStep,
		Flags: always(a.Flags, Flag.read), Candidates: always(a.Candidates, Candidate.read),
		Watchlist: a.Watchlist.read(), Problems: readProblems(a.Problems), Rules: a.Rules, Caveats: a.Caveats,
		Gaps: always(a.Gaps, Gap.read), ClosedCase: ifAny(a.ClosedCase, ClosedCase.read), Age: a.Age, IsCompany: a.IsCompany,
	}
}

// always is Each for a list that JSON shows even when it is empty.
func always[From, To any](list []From, convert func(From) To) []To {
	if len(list) == 0 {
		return []To{}
	}
	return Each(list, convert)
}

func ifAny[From, To any](value *From, convert func(From) To) *To {
	if value == nil {
		return nil
	}
	return new(convert(*value))
}

// Flag is an answer.Flag.
type Flag struct {
	Code      string   `cbor:"1,keyasint,omitempty"`
	Level     string   `cbor:"2,keyasint,omitempty"`
	Confirmed bool     `cbor:"3,keyasint,omitempty"`
	Reason    []Phrase `cbor:"4,keyasint,omitempty"`
	Records   []Ref    `cbor:"5,keyasint,omitempty"`
	Ask       string   `cbor:"6,keyasint,omitempty"`
	Say       string   `cbor:"7,keyasint,omitempty"`
	Dated     string   `cbor:"8,keyasint,omitempty"`
}

func flagOf(f answer.Flag) Flag {
	return Flag{
		Code: f.Code, Level: string(f.Level), Confirmed: f.Confirmed, Reason: Each(f.Reason, phraseOf),
		Records: RefsOf(f.Records), Ask: f.Ask, Say: f.Say, Dated: f.Dated,
	}
}

func (f Flag) read() answer.Flag {
	return answer.Flag{
		Code: f.Code, Level: answer.Risk(f.Level), Confirmed: f.Confirmed, Reason: Each(f.Reason, Phrase.read),
		Records: ReadRefs(f.Records), Ask: f.Ask, Say: f.Say, Dated: f.Dated,
	}
}

// Phrase is a reason.Phrase.
type Phrase struct {
	Code string `cbor:"1,keyasint,omitempty"`
	Args []Arg  `cbor:"2,keyasint,omitempty"`
}

func phraseOf(p reason.Phrase) Phrase {
	return Phrase{Code: string(p.Code), Args: Each(p.Args, func(a reason.Arg) Arg { return Arg(a) })}
}

func (p Phrase) read() reason.Phrase {
	return reason.Phrase{Code: reason.Code(p.Code), Args: Each(p.Args, func(a Arg) reason.Arg { return reason.Arg(a) })}
}

// Arg is a reason.Arg.
type Arg struct {
	Text   string `cbor:"1,keyasint,omitempty"`
	OnFile bool   `cbor:"2,keyasint,omitempty"`
}

// Candidate is an answer.Candidate from which nothing is withheld.
type Candidate struct {
	Verdict     string           `cbor:"1,keyasint,omitempty"`
	Score       float64          `cbor:"2,keyasint,omitempty"`
	Name        string           `cbor:"3,keyasint,omitempty"`
	Reason      []Phrase         `cbor:"4,keyasint,omitempty"`
	Rival       string           `cbor:"5,keyasint,omitempty"`
	Unit        string           `cbor:"6,keyasint,omitempty"`
	Fields      []Field          `cbor:"7,keyasint,omitempty"`
	Adjustments []Adjustment     `cbor:"8,keyasint,omitempty"`
	Records     []ShownRecord    `cbor:"9,keyasint,omitempty"`
	Ruling      *DecisionSummary `cbor:"10,keyasint,omitempty"`
}

func candidateOf(c answer.Candidate) Candidate {
	return Candidate{
		Verdict: string(c.Verdict), Score: c.Score, Name: c.Name, Reason: Each(c.Reason, phraseOf), Rival: c.Rival,
		Unit: string(c.Unit), Fields: fieldsOf(c.Fields), Adjustments: Each(c.Adjustments, adjustmentOf),
		Records: Each(c.Records, shownRecordOf), Ruling: ifAny(c.Decision, DecisionSummaryOf),
	}
}

func (c Candidate) read() answer.Candidate {
	return answer.Candidate{
		Verdict: answer.Verdict(c.Verdict), Score: c.Score, Name: c.Name, Reason: Each(c.Reason, Phrase.read),
		Rival: c.Rival, Unit: answer.Unit(c.Unit), Fields: readFields(c.Fields),
		Adjustments: Each(c.Adjustments, Adjustment.read), Records: always(c.Records, ShownRecord.read),
		Decision: ifAny(c.Ruling, DecisionSummary.Read),
	}
}

// Field is an answer.Field.
type Field struct {
	Field      string  `cbor:"1,keyasint,omitempty"`
	Applicant  string  `cbor:"2,keyasint,omitempty"`
	OnFile     string  `cbor:"3,keyasint,omitempty"`
	Level      string  `cbor:"4,keyasint,omitempty"`
	Similarity float64 `cbor:"5,keyasint,omitempty"`
	Weight     float64 `cbor:"6,keyasint,omitempty"`
}

func fieldsOf(fields []answer.Field) []Field {
	return Each(fields, func(f answer.Field) Field {
		return Field{f.Field, f.Applicant, f.OnFile, f.Level, f.Similarity, f.Weight}
	})
}

func readFields(fields []Field) []answer.Field {
	return always(fields, func(f Field) answer.Field {
		return answer.Field{
			Field: f.Field, Applicant: f.Applicant, OnFile: f.OnFile, Level: f.Level, Similarity: f.Similarity,
			Weight: f.Weight,
		}
	})
}

// Adjustment is an answer.Adjustment.
type Adjustment struct {
	Kind   string  `cbor:"1,keyasint,omitempty"`
	Weight float64 `cbor:"2,keyasint,omitempty"`
}

func adjustmentOf(a answer.Adjustment) Adjustment {
	return Adjustment{Kind: string(a.Kind), Weight: a.Weight}
}

func (a Adjustment) read() answer.Adjustment {
	return answer.Adjustment{Kind: answer.AdjustmentKind(a.Kind), Weight: a.Weight}
}

// ShownRecord is an answer.Record.
type ShownRecord struct {
	Record  Record           `cbor:"1,keyasint,omitempty"`
	Score   float64          `cbor:"2,keyasint,omitempty"`
	Dispute *DecisionSummary `cbor:"3,keyasint,omitempty"`
}

func shownRecordOf(r answer.Record) ShownRecord {
	return ShownRecord{Record: RecordOf(&r.Record), Score: r.Score, Dispute: ifAny(r.Dispute, DecisionSummaryOf)}
}

func (r ShownRecord) read() answer.Record {
	return answer.Record{Record: r.Record.Read(), Score: r.Score, Dispute: ifAny(r.Dispute, DecisionSummary.Read)}
}

// DecisionSummary is the part of a decision that an answer shows.
type DecisionSummary struct {
	ID        string `cbor:"1,keyasint,omitempty"`
	Ruling    string `cbor:"2,keyasint,omitempty"`
	By        string `cbor:"3,keyasint,omitempty"`
	At        Time   `cbor:"4,keyasint,omitempty"`
	Statement string `cbor:"5,keyasint,omitempty"`
	Bank      string `cbor:"6,keyasint,omitempty"`
}

// DecisionSummaryOf returns the stored form of a ruling.
func DecisionSummaryOf(d answer.DecisionSummary) DecisionSummary {
	return DecisionSummary{
		ID: d.ID, Ruling: string(d.Ruling), By: d.By, At: TimeOf(d.At), Statement: d.Statement, Bank: d.Bank,
	}
}

// Read undoes RulingOf.
func (r DecisionSummary) Read() answer.DecisionSummary {
	return answer.DecisionSummary{
		ID: r.ID, Ruling: answer.Ruling(r.Ruling), By: r.By, At: r.At.Read(), Statement: r.Statement, Bank: r.Bank,
	}
}

// Screening is an answer.Screening.
type Screening struct {
	Status  string    `cbor:"1,keyasint,omitempty"`
	Lists   []Edition `cbor:"2,keyasint,omitempty"`
	Hits    []Hit     `cbor:"3,keyasint,omitempty"`
	Cleared []Hit     `cbor:"4,keyasint,omitempty"`
}

func screeningOf(s *answer.Screening) Screening {
	return Screening{
		Status: string(s.Status), Hits: Each(s.Hits, hitOf), Cleared: Each(s.Cleared, hitOf),
		Lists: Each(s.Lists, func(w answer.Watchlist) Edition { return Edition(w) }),
	}
}

func (s *Screening) read() answer.Screening {
	return answer.Screening{
		Status: answer.ScreeningStatus(s.Status), Hits: Each(s.Hits, Hit.read), Cleared: Each(s.Cleared, Hit.read),
		Lists: Each(s.Lists, func(e Edition) answer.Watchlist { return answer.Watchlist(e) }),
	}
}

// Edition is an answer.Watchlist.
type Edition struct {
	Name    string `cbor:"1,keyasint,omitempty"`
	Date    string `cbor:"2,keyasint,omitempty"`
	Entries int    `cbor:"3,keyasint,omitempty"`
	Loaded  string `cbor:"4,keyasint,omitempty"`
}

// Hit is an answer.Hit.
type Hit struct {
	EntryID   string           `cbor:"1,keyasint,omitempty"`
	List      string           `cbor:"2,keyasint,omitempty"`
	Name      string           `cbor:"3,keyasint,omitempty"`
	Matched   string           `cbor:"4,keyasint,omitempty"`
	Programs  []string         `cbor:"5,keyasint,omitempty"`
	Born      []string         `cbor:"6,keyasint,omitempty"`
	Addresses []string         `cbor:"7,keyasint,omitempty"`
	Remarks   string           `cbor:"8,keyasint,omitempty"`
	Score     float64          `cbor:"9,keyasint,omitempty"`
	Fields    []Field          `cbor:"10,keyasint,omitempty"`
	Ruling    *DecisionSummary `cbor:"11,keyasint,omitempty"`
}

func hitOf(h answer.Hit) Hit {
	return Hit{
		EntryID: h.EntryID, List: h.List, Name: h.Name, Matched: h.Matched, Programs: h.Programmes, Born: h.Born,
		Addresses: h.Addresses, Remarks: h.Remarks, Score: h.Score, Fields: fieldsOf(h.Fields),
		Ruling: ifAny(h.Decision, DecisionSummaryOf),
	}
}

func (h Hit) read() answer.Hit {
	return answer.Hit{
		EntryID: h.EntryID, List: h.List, Name: h.Name, Matched: h.Matched, Programmes: h.Programs, Born: h.Born,
		Addresses: h.Addresses, Remarks: h.Remarks, Score: h.Score, Fields: readFields(h.Fields),
		Decision: ifAny(h.Ruling, DecisionSummary.Read),
	}
}

// Gap is an answer.Gap.
type Gap struct {
	Code   string `cbor:"1,keyasint,omitempty"`
	Column string `cbor:"2,keyasint,omitempty"`
	Reason string `cbor:"3,keyasint,omitempty"`
}

// GapOf returns the stored form of a gap.
func GapOf(g answer.Gap) Gap { return Gap{Code: string(g.Code), Column: g.Column, Reason: g.Reason} }

func (g Gap) read() answer.Gap {
	return answer.Gap{Code: answer.GapCode(g.Code), Column: g.Column, Reason: g.Reason}
}

// ClosedCase is an answer.ClosedCase.
type ClosedCase struct {
	ID      string `cbor:"1,keyasint,omitempty"`
	Outcome string `cbor:"2,keyasint,omitempty"`
	At      Time   `cbor:"3,keyasint,omitempty"`
}

func closedCaseOf(c answer.ClosedCase) ClosedCase {
	return ClosedCase{ID: c.ID, Outcome: string(c.Outcome), At: TimeOf(c.At)}
}

func (c ClosedCase) read() answer.ClosedCase {
	return answer.ClosedCase{ID: c.ID, Outcome: answer.Outcome(c.Outcome), At: c.At.Read()}
}
