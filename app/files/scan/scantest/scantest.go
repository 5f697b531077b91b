// Package scantest has the scans of invented documents, for tests.
package scantest

import (
	"fmt"
	"slices"
	"strings"
)

// Barcode returns the barcode of a driver's license, in a version of the format, with some elements such as DCSHALE.
func Barcode(version int, elements ...string) string {
	holders, issuers := "DL"+strings.Join(elements, "\n")+"\r", "ZWZWA0417\nZWB\r"
	header := fmt.Sprintf("@\n\x1e\rANSI 636045%02d0002", version)
	if version <= 1 {
		header = fmt.Sprintf("@\n\x1e\rANSI 636045%02d02", version)
	}
	offset := len(header) + 2*len("DL00410278")
	entries := fmt.Sprintf("DL%04d%04dZW%04d%04d", offset, len(holders), offset+len(holders), len(issuers))
	return header + entries + holders + issuers
}

// License returns the barcode of Robert James Halloran's license. Each change replaces the element with its ID, or
// is added.
func License(changes ...string) string {
	elements := []string{
		"DCANONE", "DCBNONE", "DCDNONE", "DBA03142041", "DCSHALLORAN", "DDEN", "DACROBERT", "DDFN", "DADJAMES", "DDGN",
		"DBD03102024", "DBB03141981", "DBC1", "DAYBRO", "DAU070 IN", "DAG418 ALDER ST", "DAISEATTLE", "DAJWA",
		"DAK981010000  ", "DAQWDL4H7K29PB3", "DCF20240310X77", "DCGUSA",
	}
	for _, change := range changes {
		if at := slices.IndexFunc(elements, func(e string) bool { return e[:3] == change[:3] }); at >= 0 {
			elements[at] = change
		} else {
			elements = append(elements, change)
		}
	}
	return Barcode(10, elements...)
}

// The machine-readable lines of Maria Elena Okafor Reyes's passport, and of Tuan Pham's passport card.
const (
	Passport     = "P<USAOKAFOR<REYES<<MARIA<ELENA<<<<<<<<<<<<<<\n5842109379USA8807098F3905025<<<<<<<<<<<<<<04\n"
	PassportCard = "IPUSAC030059887<<<<<<<<<<<<<<<\n1902282M3101012USA<<<<<<<<<<<4\nPHAM<<TUAN<<<<<<<<<<<<<<<<<<<<\n"
)
