import { config } from "zod";

// zod would try `new Function`, which the console's content security policy forbids.
config({ jitless: true });
