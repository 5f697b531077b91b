// @ts-check
// Runs oidc-provider on a free loopback port, prints its issuer, and ends when its input closes.
// Its arguments are the package's main file, a JSON file of accounts that may change, and an ID token's seconds of life.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';

const [library, accountsFile, life] = process.argv.slice(2);
/** @type {typeof import('oidc-provider')} */
const { Provider } = await import(pathToFileURL(library).href);

/** @type {(id: string) => import('oidc-provider').Account | undefined} */
function account(id) {
  const claims = JSON.parse(readFileSync(accountsFile, 'utf8'))[id];
  return claims && { accountId: id, claims: () => ({ ...claims, sub: id }) };
}

/** @type {(id: string) => import('oidc-provider').ClientMetadata} */
const client = (id) => ({
  client_id: id,
  application_type: 'native',
  token_endpoint_auth_method: 'none',
  grant_types: ['authorization_code', 'refresh_token'],
  redirect_uris: ['http://127.0.0.1/signed-in'],
});

const server = createServer().listen(0, '127.0.0.1');
await once(server, 'listening');
const issuer = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
const provider = new Provider(issuer, {
  clients: [client('namesake'), client('another')],
  jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
  claims: { openid: ['sub'], profile: ['preferred_username', 'groups'] },
  conformIdTokenClaims: false,
  features: { revocation: { enabled: true } },
  findAccount: (_, id) => account(id),
  issueRefreshToken: () => true,
  ttl: { IdToken: Number(life) },
});
server.on('request', provider.callback());
console.log(`issuer ${issuer}`);
process.stdin.on('end', () => process.exit()).resume();
