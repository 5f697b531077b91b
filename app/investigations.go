package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/logbook"
	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/check/identify"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
)

// Investigations looks into people. None of it is an application, and all of it is audited.
type Investigations interface {
	// Search finds people by a name, with or without a birth date, a tax ID, a phone, an email, an address or a record ID.
	Search(ctx context.Context, text string) (links.Found, error)
	// Dossier returns a case, an inquiry or a record, with how it stands today.
	Dossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error)
	// Links returns the people around a subject, with the nodes of some IDs expanded.
	Links(ctx context.Context, subject dossier.Subject, expand []string) (links.Graph, error)
	// Reveal returns the whole tax ID of a case's applicant or of a record, as it was written.
	Reveal(ctx context.Context, subject dossier.Subject) (string, error)
	// RevealDossier is Dossier with notes, names and other boxes as they were typed, tax IDs and all.
	RevealDossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error)
}

// Search implements Investigations.
func (d *desk) Search(ctx context.Context, text string) (links.Found, error) {
	matcher, err := d.matcher(ctx, CheckOptions{})
	if err != nil {
		return links.Found{}, err
	}
	text = strings.TrimSpace(text)
	named, err := d.refsNamed(ctx, text)
	if err != nil {
		return links.Found{}, err
	}
	found, err := d.finder(matcher).Search(ctx, text, named, matcher.Names())
	if err == nil {
		err = audit.Record(ctx, d.store, audit.Search, fmt.Sprintf("%s, as %s: %d found", record.Masked(text), found.ReadAs, len(found.People)))
	}
	if err != nil {
		return links.Found{}, err
	}
	return found, nil
}

// Dossier implements Investigations.
func (d *desk) Dossier(ctx context.Context, subject dossier.Subject) (*dossier.Dossier, error) {
	file, e, err := d.investigate(ctx, subject, "The file of ")
	if err != nil {
		return nil, err
	}
	if e.applicant != nil {
		file.Applications = applicationsOf(e.applicant)
	}
	if in := file.Inquiry; in != nil {
		e.applicant.Judge(&e.Trace.Answer, &risk.Application{At: in.At, Bank: in.Bank}, nil)
		in.Mask()
	}
	file.Now, file.Decisions, file.Identity.TaxID = e.Trace.Answer, e.Decisions, record.MaskTaxID(file.Identity.TaxID)
	return file, nil
}

func applicationsOf(applicant *logbook.Applicant) (applications []dossier.Application) {
	for i, a := range applicant.Own {
		if !slices.ContainsFunc(applicant.Own[:i], func(other *recall.Application) bool { return a.Repeats(&other.Application) }) {
			applications = append(applications, dossier.Application{At: a.At, Bank: a.Bank, Branch: a.Branch, Inquiry: a.Inquiry})
		}
	}
	slices.SortFunc(applications, func(a, b dossier.Application) int { return a.At.Compare(b.At) })
	return applications
}

// Links implements Investigations.
func (d *desk) Links(ctx context.Context, subject dossier.Subject, expand []string) (links.Graph, error) {
	_, e, err := d.investigate(ctx, subject, "The links of ")
	if err != nil {
		return links.Graph{}, err
	}
	return d.finder(e.Matcher).Graph(ctx, e.Trace, expand)
}

// Reveal implements Investigations.
func (d *desk) Reveal(ctx context.Context, subject dossier.Subject) (string, error) {
	file, _, err := d.openDossier(ctx, subject)
	if err != nil {
		return "", err
	}
	whose := file.Name()
	if file.InquiryID() == "" {
		whose += " on " + file.Record.String()
	}
	if file.Identity.TaxID == "" {
		return "", errors.New("there is no tax ID to reveal")
	}
	if err := audit.RecordOn(ctx, d.store, file.ID(), audit.Reveal, "The tax ID of "+whose); err != nil {
		return "", err
	}
	return file.Identity.TaxID, nil
}

// examinee is who a dossier is about: an applicant, or else a record.
type examinee struct {
	applicant *record.Applicant
	record    *record.Record
}

// openDossier finds a subject's case, and its inquiry or else its record. Nothing is masked yet.
func (d *desk) openDossier(ctx context.Context, subject dossier.Subject) (_ *dossier.Dossier, _ examinee, err error) {
	file := &dossier.Dossier{Record: subject.Record}
	if subject.ID != "" {
		if file.Case, file.Inquiry, err = queue.Find(ctx, d.store, subject.ID); err != nil {
			return nil, examinee{}, err
		}
		if in := file.Inquiry; in != nil {
			file.Record, file.Identity = record.Ref{}, in.Applicant.Identity
			return file, examinee{applicant: &record.Applicant{Identity: file.Identity, Bank: in.Bank}}, nil
		}
		file.Record = file.Case.Record
		if file.Case.Inquiry != "" {
			return d.openOutlived(ctx, file)
		}
	}
	records, err := d.store.Get(ctx, []record.Ref{file.Record})
	switch {
	case err != nil:
		return nil, examinee{}, err
	case records[0] == nil && file.Case != nil:
		return d.openOutlived(ctx, file)
	case records[0] == nil:
		return nil, examinee{}, fmt.Errorf("%w: %s", ErrNotOnFile, file.Record)
	}
	file.Identity = records[0].Identity
	return file, examinee{record: records[0]}, nil
}

// openOutlived opens a case whose inquiry or record is gone, from the form that a decision kept or else its name.
func (d *desk) openOutlived(ctx context.Context, file *dossier.Dossier) (*dossier.Dossier, examinee, error) {
	applicant := &record.Applicant{Identity: record.Identity{Names: []record.Name{{Full: file.Case.Name}}}}
	if file.Case.Inquiry != "" {
		kept, err := decision.ApplicantOf(ctx, d.store, file.Case.Inquiry)
		if err == nil {
			applicant = kept
		} else if !errors.Is(err, inquiry.ErrUnknown) {
			return nil, examinee{}, err
		}
	}
	file.Gone, file.Identity = true, applicant.Identity
	return file, examinee{applicant: applicant}, nil
}

// ErrNotOnFile says that a record is not on file.
var ErrNotOnFile = errors.New("that record is not on file")

// examination is a check that is not logged.
type examination struct {
	decision.Hearing
	applicant *logbook.Applicant
}

// investigate opens a subject's dossier, audits that, and checks the subject as of today.
func (d *desk) investigate(ctx context.Context, subject dossier.Subject, viewed string) (*dossier.Dossier, *examination, error) {
	matcher, err := d.matcher(ctx, CheckOptions{})
	if err != nil {
		return nil, nil, err
	}
	file, who, err := d.openDossier(ctx, subject)
	if err != nil {
		return nil, nil, err
	}
	if err := audit.RecordOn(ctx, d.store, file.ID(), audit.View, viewed+file.Name()); err != nil {
		return nil, nil, err
	}
	e, err := d.examine(ctx, matcher, who)
	return file, e, err
}

// examine checks an applicant, or else a record, which then counts as the applicant's own.
func (d *desk) examine(ctx context.Context, matcher *identify.Matcher, who examinee) (_ *examination, err error) {
	e := &examination{Hearing: decision.Hearing{
		Store: d.store, Matcher: matcher, AsOf: new(CheckOptions).day(), OfRecord: who.record != nil,
	}}
	if e.OfRecord {
		e.Trace, err = d.searching(ctx, func(search store.Search) (*identify.Trace, error) {
			return matcher.RunRecord(ctx, search, who.record, e.AsOf)
		})
	} else {
		e.Bank = who.applicant.Bank
		e.Trace, err = d.trace(ctx, matcher, &record.Applicant{Identity: who.applicant.Identity}, e.AsOf)
	}
	if err != nil {
		return nil, err
	}
	e.applicant, err = recollect(ctx, &e.Hearing)
	return e, err
}

func (d *desk) finder(matcher *identify.Matcher) *links.Finder {
	return &links.Finder{Store: d.store, Examine: func(ctx context.Context, r *record.Record) (*identify.Trace, error) {
		e, err := d.examine(ctx, matcher, examinee{record: r})
		if err != nil {
			return nil, err
		}
		return e.Trace, nil
	}}
}
