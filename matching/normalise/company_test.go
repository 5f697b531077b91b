package normalise

import (
	"testing"

	"namesake/matching/record"
)

func TestCompanies(t *testing.T) {
	checkSpellings(t, map[string][]string{
		"Ktr Freight (LLC)": {
			"K-T-R Freight, L.L.C.", "KTR FREIGHT LLC", "K T R Freight Limited Liability Company", "LLC \"KTR Freight\"",
		},
		"Ktr (LLC)":                         {"K.T.R. L.L.C.", "K T R, L L C"},
		"73058 (INC)":                       {"73058 Inc", "73058, Incorporated"},
		"Holt Brothers International (LTD)": {"The Holt Bros. Int'l Co., Ltd.", "Holt Brothers International Limited"},
		"Holt Wray (CO)":                    {"Holt & Wray Co", "Holt and Wray and Company"},
		"Abt Freight":                       {"AB&T Freight", "A B & T Freight"},
		"Granos Del Sur (SA)":               {"Granos del Sur, S.A. de C.V.", "GRANOS DEL SUR SA"},
		"Fern Spa (LLC)":                    {"Fern Spa LLC"},
		"Rdi (SA)":                          {"R D I S.A.", "R.D.I. SA"},
		"Je (SRL)":                          {"J & E S. de R.L. de C.V."},
		"Holt Usa":                          {"Holt U.S.A.", "Holt U S A"},
		"Limited":                           {"The Limited"},
		"Holt (INC) Fern Cafe":              {"Holt Inc d/b/a Fern Café"},
		"":                                  {"N/A", "none", " "},
	}, func(written string) (read []string) {
		for _, company := range Of(&record.Identity{Companies: []string{written}}).Companies {
			read = append(read, company.String())
		}
		return read
	})
}
