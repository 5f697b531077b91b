package cli

import (
	"io"
	"os"

	"namesake/app/files/intake"
	"namesake/app/files/scan"
	"namesake/matching/record"
)

// applicantOf makes the applicant from typed values and, if a file is named, the scanned or pasted text in it.
func (s *shell) applicantOf(path string, typed []record.Column, reading intake.Options) (record.Applicant, error) {
	if path == "" {
		applicant, err := intake.ApplicantOf(typed, reading.DateOrder)
		if err != nil {
			return applicant, usageError{err}
		}
		return applicant, nil
	}
	details, err := intake.DetailsOf(typed, reading.DateOrder)
	if err != nil {
		return details, usageError{err}
	}
	read, err := s.readText(path, reading)
	if err != nil {
		return details, err
	}
	for _, doubt := range read.Doubts {
		s.warnf("%s", doubt)
	}
	return read.With(&details), nil
}

func (s *shell) readText(path string, reading intake.Options) (scan.Result, error) {
	from := s.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return scan.Result{}, err
		}
		defer func() { _ = file.Close() }()
		from = file
	}
	decoded, err := reading.Decode(from)
	if err != nil {
		return scan.Result{}, err
	}
	text, err := io.ReadAll(io.LimitReader(decoded, scan.MostBytes+1))
	if err != nil {
		return scan.Result{}, err
	}
	return scan.Read(string(text))
}
