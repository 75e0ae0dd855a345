#!/usr/bin/env node
import { runCached } from "./compile-cache";

runCached(__dirname, "./program.js");
