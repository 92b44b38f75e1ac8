/** Like `fetch`, but an error page is a failure too. */
export async function fetchFile(address: string | URL): Promise<Response> {
  const response = await fetch(address).catch(() => {
    throw new Error(`${address} could not be reached`);
  });
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response;
}
