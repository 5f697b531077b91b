package dossier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/onfile/sources"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/app/rights/consumer"
	"namesake/app/rights/purpose"
	"namesake/app/serve/access"
	"namesake/matching/mask"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
)

// ErrNotOnFile says that a record is not on file.
var ErrNotOnFile = consumer.ErrNotOnFile

// Investigator looks into people. None of it is an application, and all of it is audited.
type Investigator struct {
	Store   *store.Store
	Checker *check.Checker
	// Keeper returns that of the store which is answering.
	Keeper func() *rings.Keeper
	// RecordsNamed returns the records of the person whose ID a text is, if it is anyone's.
	RecordsNamed func(ctx context.Context, text string) ([]record.Ref, error)
}

// Search finds people by any one detail, or by a record's or a person's ID.
func (in Investigator) Search(ctx context.Context, text string, why purpose.Purpose) (none links.Found, _ error) {
	matcher, err := in.matcher(ctx)
	if err != nil {
		return none, err
	}
	text = strings.TrimSpace(text)
	named, err := sources.RefsNamed(ctx, in.Store, text)
	if err != nil {
		return none, err
	}
	var ofPerson []record.Ref
	if matcher.Bank() == "" { // Other banks' records have a say in who is one person.
		ofPerson, err = in.RecordsNamed(ctx, text)
		if err != nil {
			return none, err
		}
	}
	finder := links.NewFinder(in.Store, in.Checker, matcher)
	found, err := finder.Search(ctx, text, slices.Concat(ofPerson, named), matcher.Names())
	if err != nil {
		return none, err
	}
	if len(ofPerson) > 0 {
		found.ReadAs = "a person ID"
	}
	detail := fmt.Sprintf("%s, as %s: %d found", record.Masked(text), found.ReadAs, len(found.People))
	look := audit.Event{Action: audit.Search, Detail: detail, Purpose: why}
	for i := range found.People {
		look.Shown = append(look.Shown, found.People[i].Records...)
	}
	if err := look.Record(ctx, in.Store); err != nil {
		return none, err
	}
	return found, nil
}

// Rings lists rings, worst first.
func (in Investigator) Rings(ctx context.Context, query rings.Query) ([]*rings.Ring, error) {
	matcher, err := in.matcher(ctx)
	if err != nil {
		return nil, err
	}
	found, err := in.Keeper().List(ctx, query, matcher.Limits())
	if err != nil {
		return nil, err
	}
	if err := audit.Record(ctx, in.Store, audit.View, fmt.Sprintf("The list of rings: %d found", len(found))); err != nil {
		return nil, err
	}
	return found, nil
}

// Dossier returns a case, an inquiry or a record, with how it stands today.
func (in Investigator) Dossier(ctx context.Context, subject Subject) (*Dossier, error) {
	typed, err := in.asTyped(ctx, subject)
	if err != nil {
		return nil, err
	}
	file := mask.Value(typed)
	seen := new(*typed)
	if seen.Member != "" && seen.Case != nil { // A member is not told of a number in the staff's notes.
		seen.Case = new(seen.Case.ShownToBank())
	}
	file.Masked = file != typed && mask.Value(seen) != seen // It is copied only to be changed.
	return file, nil
}

// RevealDossier is Dossier with notes, names and other boxes as they were typed, tax IDs and all.
func (in Investigator) RevealDossier(ctx context.Context, subject Subject) (*Dossier, error) {
	file, err := in.asTyped(ctx, subject)
	if err != nil {
		return nil, err
	}
	detail := "The numbers in the notes and other boxes of " + file.Name()
	if err := in.audit(ctx, file, audit.Reveal, detail, file.shown()); err != nil {
		return nil, err
	}
	return file, nil
}

// asTyped returns a dossier in which only the tax IDs in their own boxes are masked.
func (in Investigator) asTyped(ctx context.Context, subject Subject) (*Dossier, error) {
	file, examined, err := in.examine(ctx, subject)
	if err != nil {
		return nil, err
	}
	if err := in.fill(ctx, file, examined); err != nil {
		return nil, err
	}
	if err := in.addParties(ctx, file, examined.Matcher); err != nil {
		return nil, err
	}
	if err := in.audit(ctx, file, audit.View, "The file of "+file.Name(), file.shown()); err != nil {
		return nil, err
	}
	return file, nil
}

// audit records that the caller is about to see some records, in looking into a dossier's subject.
func (in Investigator) audit(
	ctx context.Context, file *Dossier, action audit.Action, detail string, shown []record.Ref,
) error {
	slices.SortFunc(shown, record.Ref.Compare)
	look := audit.Event{
		Action: action, Detail: detail, Subject: file.ID(),
		Purpose: purpose.FraudInvestigation, Shown: slices.Compact(shown),
	}
	return look.Record(ctx, in.Store)
}

// fill adds to an open dossier all that follows from examining its subject.
func (in Investigator) fill(ctx context.Context, file *Dossier, examined *check.Examination) (err error) {
	if err := in.addApplications(ctx, file, examined); err != nil {
		return err
	}
	if err := in.addFollowUp(ctx, file); err != nil {
		return err
	}
	if id := file.InquiryID(); id != "" {
		file.Ring, err = in.Keeper().Of(ctx, id, examined.Matcher.Limits())
		if err != nil {
			return err
		}
	}
	if err := in.addAnswer(ctx, file, examined); err != nil {
		return err
	}
	if file.Inquiry != nil {
		file.Inquiry.Mask()
	}
	if file.Member != "" {
		file.keepOwnDecisions()
	}
	own, err := in.Checker.OwnScripts(ctx)
	if err != nil {
		return err
	}
	risk.Reword(&file.Now, own)
	if file.InquiryID() == "" {
		risk.AsCustomer(&file.Now)
	}
	if c := file.Case; c != nil {
		file.Effects = effectsOf(c, file.Ring)
		c.Ties, c.Findings = nil, nil // They hold whole tax IDs, and Ring and Effects say all that is shown of them.
	}
	file.Identity.TaxID = record.MaskTaxID(file.Identity.TaxID)
	file.Versions, err = in.versions(ctx, file)
	return err
}

// addAnswer gives a dossier today's answer, and the decisions behind it.
func (in Investigator) addAnswer(ctx context.Context, file *Dossier, examined *check.Examination) error {
	file.Member = examined.Matcher.Bank()
	if file.Inquiry != nil && file.Member != "" {
		return in.answerAsToOfficer(ctx, file, examined)
	}
	if file.Inquiry != nil {
		if err := in.Checker.JudgeLogged(ctx, examined, file.Inquiry); err != nil {
			return err
		}
	}
	file.Now, file.Decisions = examined.Trace.Answer, examined.Decisions
	return nil
}

// LinksRequest asks for the people around a subject, with the nodes of some IDs expanded.
type LinksRequest struct {
	Subject Subject  `json:"subject"`
	Expand  []string `json:"expand,omitempty"`
}

// Links returns the people around a subject.
func (in Investigator) Links(ctx context.Context, request LinksRequest) (links.Graph, error) {
	file, examined, err := in.examine(ctx, request.Subject)
	if err != nil {
		return links.Graph{}, err
	}
	graph, err := links.NewFinder(in.Store, in.Checker, examined.Matcher).Graph(ctx, examined, request.Expand)
	if err != nil {
		return links.Graph{}, err
	}
	var shown []record.Ref
	for i := range graph.Nodes {
		shown = append(shown, graph.Nodes[i].Records...)
	}
	if err := in.audit(ctx, file, audit.View, "The links of "+file.Name(), shown); err != nil {
		return links.Graph{}, err
	}
	return graph, nil
}

// Reveal returns the whole tax ID of a case's applicant or of a record, as it was written.
func (in Investigator) Reveal(ctx context.Context, subject Subject) (string, error) {
	file, _, err := in.open(ctx, subject)
	if err != nil {
		return "", err
	}
	if file.Identity.TaxID == "" {
		return "", access.Explain(errors.New("there is no tax ID to reveal"))
	}
	whose := file.Name()
	if file.InquiryID() == "" {
		whose += " on " + file.Record.String()
	}
	if err := in.audit(ctx, file, audit.Reveal, "The tax ID of "+whose, file.shown()); err != nil {
		return "", err
	}
	return file.Identity.TaxID, nil
}

// examine opens a subject's dossier, and checks the subject as of today.
func (in Investigator) examine(ctx context.Context, subject Subject) (*Dossier, *check.Examination, error) {
	matcher, err := in.matcher(ctx)
	if err != nil {
		return nil, nil, err
	}
	file, who, err := in.open(ctx, subject)
	if err != nil {
		return nil, nil, err
	}
	who.Inquiry = file.InquiryID()
	examined, err := in.Checker.ExamineSubject(ctx, matcher, who)
	return file, examined, err
}

// open finds a subject's case, and its inquiry or else its record. Nothing is masked yet.
func (in Investigator) open(ctx context.Context, subject Subject) (_ *Dossier, _ check.Subject, err error) {
	file := &Dossier{Record: subject.Record}
	if subject.ID != "" {
		file.Case, file.Inquiry, err = queue.FindOwn(ctx, in.Store, subject.ID)
		if err != nil {
			return nil, check.Subject{}, err
		}
		if file.Inquiry != nil {
			if in.Store.Manifest().Demo { // Its months of checks were all logged as it was made.
				file.Inquiry.Recorded = file.Inquiry.At
			}
			return file, file.openInquiry(), nil
		}
		file.Record = file.Case.Record
		if file.Case.Inquiry != "" {
			return in.openOutlived(ctx, file)
		}
	}
	// Another bank's record is not read, so not even the time taken tells whether it is there.
	if !access.From(ctx).Reaches(file.Record.Source) {
		if file.Case == nil {
			return nil, check.Subject{}, ErrNotOnFile
		}
		file.Record = record.Ref{}
		return in.openOutlived(ctx, file)
	}
	records, err := in.Store.Get(ctx, []record.Ref{file.Record})
	switch {
	case err != nil:
		return nil, check.Subject{}, err
	case records[0] == nil && file.Case != nil:
		return in.openOutlived(ctx, file)
	case records[0] == nil:
		return in.openRemoved(ctx, file)
	}
	file.Identity = records[0].Identity
	return file, check.Subject{Record: records[0]}, nil
}

// openInquiry makes the dossier that of its inquiry's applicant, and returns whom to examine.
func (d *Dossier) openInquiry() check.Subject {
	d.Record, d.Identity = record.Ref{}, d.Inquiry.Applicant.Identity
	return check.Subject{Applicant: &record.Applicant{
		Identity: d.Identity, Bank: d.Inquiry.Bank, DocumentExpires: d.Inquiry.Applicant.DocumentExpires,
	}}
}

// openRemoved opens the last version of a record that a load has removed.
func (in Investigator) openRemoved(ctx context.Context, file *Dossier) (*Dossier, check.Subject, error) {
	versions, err := in.liveVersions(ctx, []record.Ref{file.Record})
	if err != nil {
		return nil, check.Subject{}, err
	}
	if len(versions) == 0 {
		return nil, check.Subject{}, fmt.Errorf("%w: %s", ErrNotOnFile, file.Record)
	}
	file.Gone, file.Identity = true, versions[len(versions)-1].Record.Identity
	return file, check.Subject{Applicant: &record.Applicant{Identity: file.Identity}}, nil
}

// openOutlived opens a case whose inquiry or record is gone, from the form that a decision kept or else its name.
func (in Investigator) openOutlived(ctx context.Context, file *Dossier) (*Dossier, check.Subject, error) {
	applicant := &record.Applicant{Identity: record.Identity{Names: []record.Name{{Full: file.Case.Name}}}}
	if file.Case.Inquiry != "" {
		kept, err := decision.ApplicantOf(ctx, in.Store, file.Case.Inquiry)
		if err == nil {
			applicant = kept
		} else if !errors.Is(err, inquiry.ErrUnknown) {
			return nil, check.Subject{}, err
		}
	}
	file.Gone, file.Identity, applicant.Bank = true, applicant.Identity, cmp.Or(file.Case.Bank, applicant.Bank)
	return file, check.Subject{Applicant: applicant}, nil
}
