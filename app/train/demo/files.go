package demo

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"namesake/matching/record"
)

// The files that Write makes.
const (
	RecordsFile    = "records.csv"
	ApplicantsFile = "applicants.csv"
	TruthFile      = "truth.csv"
)

var (
	identityColumns = strings.Fields("name first_name middle_name last_name suffix company dob tax_id document " +
		"address city state zip phone email")
	recordColumns = slices.Concat([]string{"source", "record_id"}, identityColumns,
		strings.Fields("account_id account_type opened closed status closure_reason amount_owed alert"))
	applicantColumns = slices.Concat([]string{"applicant_id"}, identityColumns, []string{"bank", "branch"})
	truthColumns     = []string{"applicant_id", "kind", "record_ids"}
)

// Write saves the population in a folder as three CSV files. It replaces an earlier
// population, but no other file: records.csv is a likely name for real records.
func (p Population) Write(ctx context.Context, folder string) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	headers := map[string][]string{RecordsFile: recordColumns, ApplicantsFile: applicantColumns, TruthFile: truthColumns}
	for name, columns := range headers {
		if path := filepath.Join(folder, name); exists(path) && !hasHeader(path, columns) {
			return fmt.Errorf("%s is not a demo's file, and would be replaced: name another folder", path)
		}
	}
	var applicants, truth [][]string
	for _, known := range p.KnownApplicants() {
		a := &known.Applicant
		applicants = append(applicants, append(appendIdentity([]string{a.ID}, &a.Identity), a.Bank, a.Branch))
		own := make([]string, len(known.Own))
		for i, ref := range known.Own {
			own[i] = ref.ID
		}
		truth = append(truth, []string{a.ID, known.Kind, strings.Join(own, " ")})
	}
	writeRecords := func(w *csv.Writer) error { return p.writeRecords(ctx, w) }
	if err := writeCSV(filepath.Join(folder, RecordsFile), recordColumns, writeRecords); err != nil {
		return err
	}
	return errors.Join(
		writeCSV(filepath.Join(folder, ApplicantsFile), applicantColumns, allRows(applicants)),
		writeCSV(filepath.Join(folder, TruthFile), truthColumns, allRows(truth)),
	)
}

func allRows(rows [][]string) func(*csv.Writer) error {
	return func(w *csv.Writer) error { return w.WriteAll(rows) }
}

func hasHeader(path string, columns []string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	header, err := csv.NewReader(file).Read()
	return err == nil && slices.Equal(header, columns)
}

func (p Population) writeRecords(ctx context.Context, w *csv.Writer) error {
	var row []string
	for batch := range p.Batches() {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := range batch {
			r, a := &batch[i], &batch[i].Account
			row = appendIdentity(append(row[:0], r.Source, r.ID), &r.Identity)
			row = append(row, a.ID, a.Type, a.Opened, a.Closed, a.Status, a.ClosureReason, a.AmountOwed, r.Alert)
			if err := w.Write(row); err != nil {
				return err
			}
		}
	}
	return nil
}

// appendIdentity relies on a form holding at most one of each value.
func appendIdentity(row []string, id *record.Identity) []string {
	n, a := only(id.Names), only(id.Addresses)
	return append(row, n.Full, n.First, n.Middle, n.Last, n.Suffix, only(id.Companies), id.BirthDate, id.TaxID,
		only(id.Documents), a.Line, a.City, a.State, a.ZIP, only(id.Phones), only(id.Emails))
}

func only[T any](values []T) (value T) {
	if len(values) > 0 {
		return values[0]
	}
	return value
}

// writeCSV leaves no file where it fails, since part of a population would pass for a whole one.
func writeCSV(path string, columns []string, writeRows func(*csv.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := csv.NewWriter(file)
	err = w.Write(columns)
	if err == nil {
		err = writeRows(w)
	}
	w.Flush()
	err = errors.Join(err, file.Close())
	if err == nil {
		err = w.Error()
	}
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
