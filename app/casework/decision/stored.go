package decision

import (
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

func (d *docket) encode() []byte {
	var kept stored.Docket
	if d.Applicant != nil {
		kept.Applicant = new(stored.ApplicantOf(d.Applicant))
	}
	for i := range d.Decisions {
		f := &d.Decisions[i]
		one := stored.FiledDecision{
			Decision: storedDecision(&f.Decision), Identities: stored.Each(f.Identities, stored.IdentityOf),
			Moves: f.Moves.Stored(),
		}
		if f.Finding != nil {
			one.Finding = stored.FindingOf(f.Finding)
		}
		kept.Decisions = append(kept.Decisions, one)
	}
	return stored.Encode(&kept)
}

func docketFrom(value store.Value) (*docket, error) {
	d := &docket{name: value.Name, version: value.Version}
	if value.Version == store.Absent {
		return d, nil
	}
	var kept stored.Docket
	err := stored.Decode(value.Body, &kept)
	if kept.Applicant != nil {
		d.Applicant = new(kept.Applicant.Read())
	}
	for _, f := range kept.Decisions {
		identities := stored.Each(f.Identities, stored.Identity.Read)
		one := filed{Decision: readDecision(&f.Decision), Identities: identities, Moves: ReadMoves(f.Moves)}
		if f.Finding != nil {
			one.Finding = f.Finding.Read()
		}
		d.Decisions = append(d.Decisions, one)
	}
	return d, err
}

// Of reads an entry of the log of decisions.
func Of(entry *store.LogEntry) (Decision, error) {
	var kept stored.Decision
	err := stored.Decode(entry.Body, &kept)
	return readDecision(&kept), err
}

func storedDecision(d *Decision) stored.Decision {
	return stored.Decision{
		Ruling: stored.DecisionSummaryOf(d.DecisionSummary),
		Matter: stored.Matter{
			Inquiry: d.Inquiry, Record: stored.Ref(d.Record), Records: stored.RefsOf(d.Records), Entry: d.Entry,
		},
		Subject: d.Subject, Other: d.Other, Note: d.Note, Case: d.Case, State: string(d.State),
		EndedBy: d.EndedBy, EndedAt: stored.TimeOf(d.EndedAt), Lifted: d.Lifted, EndedAtBank: d.EndedAtBank,
	}
}

func readDecision(kept *stored.Decision) Decision {
	m := &kept.Matter
	return Decision{
		DecisionSummary: kept.Ruling.Read(),
		Matter: Matter{
			Inquiry: m.Inquiry, Record: record.Ref(m.Record), Records: stored.ReadRefs(m.Records), Entry: m.Entry,
		},
		Subject: kept.Subject, Other: kept.Other, Note: kept.Note, Case: kept.Case, State: State(kept.State),
		EndedBy: kept.EndedBy, EndedAt: kept.EndedAt.Read(), Lifted: kept.Lifted,
		EndedAtBank: kept.EndedAtBank,
	}
}
