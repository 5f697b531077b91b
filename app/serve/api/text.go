package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"namesake/app/files/intake"
	"namesake/app/files/scan"
	"namesake/matching/record"
)

// The keys of an applicant that no file has as columns.
const (
	// textKey holds a scanned or pasted text, to which the columns add.
	textKey = "text"
	// scannedKey holds what a document says, for a caller that reads documents itself.
	scannedKey = "scanned"
)

// parseApplicant is intake.ParseApplicant for an object that may have those keys. A text's doubts are its problems.
func parseApplicant(object []byte) (_ record.Applicant, unrecognised []string, doubts []record.Problem, _ error) {
	object, taken := withoutScans(object)
	switch {
	case len(taken) == 0:
		applicant, unrecognised, err := intake.ParseApplicant(object)
		return applicant, unrecognised, nil, err
	case len(taken) == 1 && taken[0].key == scannedKey:
		applicant, unrecognised, err := intake.ParseApplicant(object)
		if err == nil {
			applicant.Scanned, err = parseScan(taken[0].value)
		}
		if err != nil {
			return record.Applicant{}, nil, nil, err
		}
		return applicant, unrecognised, nil, nil
	case len(taken) > 1 || taken[0].value.Type != gjson.String:
		return record.Applicant{}, nil, nil, errors.New("give either text, as one string, or scanned")
	}
	read, err := scan.Read(taken[0].value.Str)
	details, unrecognised, detailsErr := intake.ParseDetails(object)
	if err = cmp.Or(err, detailsErr); err != nil {
		return record.Applicant{}, nil, nil, err
	}
	return read.With(&details), unrecognised, read.Problems(), nil
}

type member struct {
	key   string
	value gjson.Result
}

// withoutScans takes those keys out of an object, and returns the ones that hold anything.
func withoutScans(object []byte) (rest []byte, taken []member) {
	hasAny := gjson.GetBytes(object, textKey).Exists() || gjson.GetBytes(object, scannedKey).Exists()
	if !hasAny || !json.Valid(object) {
		return object, nil
	}
	var columns []string
	for key, value := range gjson.ParseBytes(object).ForEach {
		if key.Str != textKey && key.Str != scannedKey {
			columns = append(columns, key.Raw+":"+value.Raw)
		} else if value.String() != "" {
			taken = append(taken, member{key.Str, value})
		}
	}
	return fmt.Appendf(nil, "{%s}", strings.Join(columns, ",")), taken
}

func parseScan(object gjson.Result) (*record.Scan, error) {
	const expires = "expires"
	says, unrecognised, err := intake.ParseApplicant([]byte(object.Raw))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", scannedKey, err)
	}
	for _, key := range unrecognised {
		if key != expires {
			return nil, fmt.Errorf("%s has no key %q", scannedKey, record.Masked(key))
		}
	}
	return &record.Scan{Identity: says.Identity, Expires: cmp.Or(object.Get(expires).String(), says.DocumentExpires)}, nil
}
