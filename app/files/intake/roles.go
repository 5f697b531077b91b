package intake

import (
	"slices"
	"strings"

	"namesake/matching/record"
	"namesake/matching/words"
)

// roleSpellings are as Fold leaves them.
var roleSpellings = map[record.Role][]string{
	record.Holder: strings.Fields("holder accountholder primary primaryholder primaryowner primaryapplicant " +
		"primaryaccountholder accountowner applicant main sole individual minor business company entity p pri prim"),
	record.JointHolder: strings.Fields("jointholder joint jointowner jointapplicant jointaccountholder jointtenant " +
		"coapplicant coapp coowner coholder secondary secondaryholder secondaryowner secondholder spouse jtwros j jt jnt"),
	record.Guardian: strings.Fields("guardian legalguardian custodian parent parentguardian conservator gdn"),
	record.Owner:    strings.Fields("owner beneficialowner ultimatebeneficialowner businessowner shareholder ubo bo"),
	record.Controller: strings.Fields("controller controlperson controllingperson controllingparty control " +
		"controlprong managingmember"),
	record.Signer: strings.Fields("signer authorizedsigner authsigner signatory authorizedsignatory signor cosigner " +
		"authorisedsignatory"),
}

// roleOf reads a role. One that the product has no name for, such as a trustee, is kept, since a role is only a label.
func roleOf(written string) record.Role {
	if written == "" {
		return ""
	}
	spelling := Fold(written)
	for role, spellings := range roleSpellings {
		if slices.Contains(spellings, spelling) {
			return role
		}
	}
	const longest = 40
	return record.Role(words.Shorten(strings.ToLower(strings.Join(strings.Fields(written), " ")), longest))
}
