import { expose } from 'comlink';
import { Study } from './study.js';

expose(new Study());
